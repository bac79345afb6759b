"""What each page computes and says, with no Streamlit."""
