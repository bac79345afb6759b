"""Decision Tree Lab. Run it with `dtlab` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from dtlab.ui import assets, lesson_routes, prefix, room_routes, startup


def main() -> None:
    startup.wait()
    from dtlab.ui import shell  # imported late so that the server listens before pandas loads

    shell.run()


def on_error(error: Exception) -> bool:
    from dtlab.ui import failure

    return failure.show(error)


app = st.App(
    main,
    routes=[*lesson_routes.routes(), *room_routes.routes()],
    middleware=[
        Middleware(prefix.PathPrefix),
        Middleware(assets.CompressedAssets),
        Middleware(lesson_routes.TalkLinks),
        Middleware(room_routes.KeyInAddress),
        Middleware(assets.FrontPage),
    ],
    lifespan=startup.lifespan,
    on_script_error=on_error,
)
