import gzip
import tracemalloc

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from starlette.exceptions import HTTPException

from dockcast.settings.push import PushSettings
from streaming.push.body import unpack
from streaming.push.quota import Quota

PACKERS = {"gzip": gzip.compress, "zstd": zstandard.compress}
each_encoding = pytest.mark.parametrize("encoding", PACKERS)


def unpacked(body, encoding, quota=None):
    return unpack(body, encoding, PushSettings(), (quota or Quota(PushSettings())).bytes)


@each_encoding
@given(parts=st.lists(st.binary(max_size=2000), min_size=1, max_size=4))
def test_every_frame_is_unpacked(encoding, parts):
    assert unpacked(b"".join(map(PACKERS[encoding], parts)), encoding) == b"".join(parts)


@each_encoding
def test_a_body_cut_anywhere_or_followed_by_rubbish_is_malformed(encoding):
    body = PACKERS[encoding](b"".join(b'{"station_id": %d}\n' % n**3 for n in range(200)))
    for broken in [body + b"rubbish", *(body[:length] for length in range(1, len(body)))]:
        with pytest.raises(HTTPException, match=r"^400"):
            unpacked(broken, encoding)


@each_encoding
def test_a_highly_compressed_body_is_refused_in_little_memory_and_is_charged(encoding):
    body = PACKERS[encoding](bytes(100_000_000)) * 8
    quota = Quota(PushSettings(), clock=lambda: 0)
    tracemalloc.start()
    with pytest.raises(HTTPException, match=r"^413"):
        unpacked(body, encoding, quota)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40_000_000
    assert quota.bytes.wait_s(quota.bytes.size) > 3
