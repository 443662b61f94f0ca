import os
import stat
import sys

import pytest

from ejd.core.safe_write import save_whole

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX links, modes and pipes")


def test_a_link_and_the_files_mode_survive(tmp_path):
    file, link = tmp_path / "chart.toml", tmp_path / "link"
    file.touch(mode=0o600)
    link.symlink_to(file)
    save_whole(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (True, b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    save_whole(pipe, b"image")
    assert (os.read(reader, 100), pipe.is_fifo()) == (b"image", True)
    os.close(reader)
