"""Decision Tree Lab. Run it with `dtlab` or `streamlit run app.py`."""

import streamlit as st

from dtlab.ui import assets, startup


def main() -> None:
    startup.wait()
    from dtlab.ui import shell  # imported late so that the server listens before pandas loads

    shell.run()


def on_error(error: Exception) -> bool:
    from dtlab.ui import failure

    return failure.show(error)


app = st.App(main, routes=assets.routes(), lifespan=startup.lifespan, on_script_error=on_error)
