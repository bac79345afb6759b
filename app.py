"""Decision Tree Lab. Run it with `dtlab` or `streamlit run app.py`."""

import streamlit as st

from dtlab.ui import assets, startup


def main() -> None:
    startup.wait()
    from dtlab.ui import shell  # imported late so that the server listens before pandas loads

    shell.run()


app = st.App(main, routes=assets.routes(), lifespan=startup.lifespan)
