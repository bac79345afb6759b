"""What each page computes and says, one folder a page. No Streamlit."""
