"""The upgrade tests prove nothing unless the release really is what runs."""

from pathlib import Path

WHERE_A_CHILD_FINDS_THE_CODE = """
import subprocess, sys
subprocess.run([sys.executable, "-P", "-c", '''
from importlib.util import find_spec
print(find_spec("dockcast_app").origin)
print(find_spec("dockcast_models"))
'''], check=True)
"""


def test_the_release_and_its_child_processes_see_none_of_todays_code(released, tmp_path):
    found = released.python(tmp_path, WHERE_A_CHILD_FINDS_THE_CODE).stdout
    in_both_versions, added_since = found.splitlines()
    assert Path(in_both_versions).is_relative_to(released.folder)
    assert added_since == "None"
