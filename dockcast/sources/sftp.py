"""An SFTP folder. The server's host key must already be known."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import SplitResult, unquote

import paramiko

from dockcast.sources.source import Source, SourceError, Stamp

_TIMEOUT_S = 15


class SftpSource(Source):
    def __init__(self, sftp: paramiko.SFTPClient, folder: str) -> None:
        self._sftp = sftp
        self._folder = PurePosixPath(folder or ".")

    def _walk(self) -> Iterator[tuple[str, Stamp]]:
        folders = [PurePosixPath()]
        while folders:
            inside = folders.pop()
            for entry in self._sftp.listdir_attr(str(self._folder / inside)):
                if stat.S_ISDIR(entry.st_mode or 0):
                    folders.append(inside / entry.filename)
                elif stat.S_ISREG(entry.st_mode or 0):
                    yield str(inside / entry.filename), _stamp(entry)

    def stamp(self, path: str) -> Stamp | None:
        try:
            return _stamp(self._sftp.stat(str(self._folder / path)))
        except FileNotFoundError:
            return None

    def download(self, path: str, target: Path) -> None:
        self._sftp.get(str(self._folder / path), str(target))


@contextmanager
def open_sftp(address: SplitResult, operator: str, known_hosts: Path) -> Iterator[Source]:
    if address.password:
        raise SourceError(f"move the SFTP password to DOCKCAST_SFTP_PASSWORD_{operator.upper()}")
    with paramiko.SSHClient() as ssh:
        # paramiko's default policy refuses a host whose key is in neither file.
        ssh.load_system_host_keys()
        if known_hosts.exists():
            ssh.load_system_host_keys(str(known_hosts))
        try:
            ssh.connect(
                address.hostname or "",
                address.port or 22,
                username=unquote(address.username or "") or None,
                password=os.environ.get(f"DOCKCAST_SFTP_PASSWORD_{operator.upper()}"),
                key_filename=os.environ.get(f"DOCKCAST_SFTP_KEY_{operator.upper()}"),
                timeout=_TIMEOUT_S,
                banner_timeout=_TIMEOUT_S,
                auth_timeout=_TIMEOUT_S,
            )
            with ssh.open_sftp() as sftp:
                if channel := sftp.get_channel():
                    channel.settimeout(_TIMEOUT_S)
                yield SftpSource(sftp, unquote(address.path))
        except (paramiko.SSHException, OSError, EOFError) as error:
            is_changed_key = isinstance(error, paramiko.BadHostKeyException)
            is_host_key = is_changed_key or "known_hosts" in str(error)
            fix = f" Check the server's key, and put it in {known_hosts}." if is_host_key else ""
            raise SourceError(f"{address.geturl()}: {error}.{fix}") from error


def _stamp(entry: paramiko.SFTPAttributes) -> Stamp:
    return Stamp(entry.st_mtime or 0, str(entry.st_size))
