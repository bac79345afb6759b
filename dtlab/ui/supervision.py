"""What the server does about heavy work, and about the memory that it leaves behind."""

import ctypes
import gc
import platform
import threading

import streamlit as st

from dtlab.lab import cache, workload
from dtlab.ui import internals

QUEUED = "The server is busy with other large tables. Yours will start as soon as its turn comes."


class PageSupervisor(workload.Supervisor):
    def stop_if_abandoned(self) -> None:
        internals.stop_if_abandoned()

    def announce_queue(self) -> None:
        if internals.in_a_run():
            st.toast(QUEUED, duration="long")

    def tidy(self) -> None:
        gc.collect()
        if platform.libc_ver()[0] == "glibc":  # which otherwise keeps what was freed
            ctypes.CDLL(None).malloc_trim(0)


def begin() -> None:
    workload.supervisor = PageSupervisor()
    threading.Thread(target=cache.keep_sweeping, daemon=True).start()
