"""A kernel for each open page: started ahead of need, capped in number, and culled once left."""

import asyncio
import os
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from nbformat import NotebookNode, v4
from tornado.web import HTTPError, RequestHandler

MOST_VISITORS = 24
SPARES = 2
REFILL_WITHIN = 10  # seconds; a new spare waits for the page that took one, so as not to slow it
LAST_CLICK = 1  # seconds that a closed tab's kernel has to save what it was last told
WARM_UP = [
    "--HistoryManager.enabled=False",
    "--IPKernelApp.exec_lines=import widgets.serving.warm",
]


def tell_address(handler: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """A spare kernel began before its visit did, so the address goes in by a first cell."""
    address = {"QUERY_STRING": handler.request.query, "SCRIPT_NAME": handler.request.path}
    cell = v4.new_code_cell(f"import os; os.environ.update({address!a})")  # type: ignore[no-untyped-call]
    notebook.cells.insert(0, cell)


class Kernels(AsyncMappingKernelManager):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        self.most = int(os.environ.get("RULESPKG_MOST_VISITORS", MOST_VISITORS))
        self._spares: list[str] = []
        self._turn = asyncio.Lock()
        self._connected = asyncio.Event()
        self._refilling: asyncio.Task[None] | None = None

    @property
    def visitors(self) -> int:
        return len(set(self.list_kernel_ids()) - set(self._spares))

    async def _launch(self) -> str:
        return str(await super().start_kernel(path=ApiPath(""), extra_arguments=WARM_UP))

    async def _take_spare(self) -> str | None:
        while self._spares:
            spare = self._spares.pop(0)
            kernel: Any = self._kernels[spare]
            kernel.last_activity = datetime.now(UTC)  # or its long wait would count as idleness
            if await kernel.is_alive():
                return spare
            await self.shutdown_kernel(spare, now=True)
        return None

    async def _refill(self, delay: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._connected.wait(), delay)
        async with self._turn:
            while len(self._spares) < SPARES:
                self._spares.append(await self._launch())

    def refill(self, delay: float = REFILL_WITHIN) -> None:
        if not self._refilling or self._refilling.done():
            self._connected.clear()
            self._refilling = asyncio.create_task(self._refill(delay))

    async def start_kernel(self, **_asked: Any) -> str:  # type: ignore[override]
        async with self._turn:  # or visitors who come at once would all pass the count
            if self.visitors >= self.most:
                raise HTTPError(503)
            kernel = await self._take_spare() or await self._launch()
        self.refill()
        return kernel

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, **how: Any) -> None:  # type: ignore[override]
        """Kill it: a kernel that is asked to leave can print a traceback in the GM's terminal."""
        if not now:
            await asyncio.sleep(LAST_CLICK)
        await super().shutdown_kernel(kernel_id, now=True, **how)  # type: ignore[no-untyped-call]

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        self._connected.set()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self._spares:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        async with self._turn:
            if self._refilling:
                self._refilling.cancel()
            await self.shutdown_all(now=True)
