"""A proxy on this machine that stands for the link to a server.

A browser's own throttling would miss its service worker's requests.
"""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Lock, Thread
from typing import Self

PACKET = 1460
BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Wire:
    """One direction. All connections share its rate."""

    def __init__(self, delay: float, bits_a_second: float) -> None:
        self.delay, self.rate = delay, bits_a_second / 8
        self.free_at, self.lock = 0.0, Lock()

    def arrival(self, size: int) -> float:
        with self.lock:
            self.free_at = max(self.free_at, time.monotonic()) + size / self.rate
            return self.free_at + self.delay


class Link(ThreadingTCPServer):
    """Nothing passes while `open` is clear. With no server behind it, it answers 502."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int, round_trip: float = 0, bits_a_second: float = 1e12) -> None:
        super().__init__(("127.0.0.1", 0), Connection)
        self.port = port
        self.up, self.down = (Wire(round_trip / 2, bits_a_second) for _ in range(2))
        self.open = Event()
        self.open.set()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.open.set()
        self.shutdown()
        self.server_close()

    def carry(self, source: socket.socket, target: socket.socket, wire: Wire) -> None:
        packets: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

        def read() -> None:
            with suppress(OSError):
                while packet := source.recv(PACKET):
                    packets.put((wire.arrival(len(packet)), packet))
            packets.put((0, b""))

        Thread(target=read, daemon=True).start()
        with suppress(OSError):
            for due, packet in iter(packets.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                self.open.wait()
                target.sendall(packet)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


class Connection(BaseRequestHandler):
    server: Link

    def handle(self) -> None:
        link = self.server
        try:
            behind = socket.create_connection(("127.0.0.1", link.port))
        except OSError:
            with suppress(OSError):
                self.request.recv(2**16)
                self.request.sendall(BAD_GATEWAY)
            return
        with behind:
            for end in (behind, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=link.carry, args=[self.request, behind, link.up], daemon=True).start()
            link.carry(behind, self.request, link.down)
