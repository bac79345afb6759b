"""Run the player's JavaScript on what Python made, to compare twins."""

import json
import subprocess
from pathlib import Path

from deno import find_deno_bin

from dtlab import player

WEB = Path(player.__file__).with_name("web")


def run_javascript(path, expression, given):
    """The value of an expression that can use `module` and `input`."""
    script = f"""
        import * as module from {json.dumps((WEB / path).as_uri())};
        const input = await new Response(Deno.stdin.readable).json();
        console.log(JSON.stringify({expression}));
    """
    command = [find_deno_bin(), "eval", script]
    done = subprocess.run(
        command, input=json.dumps(given).encode(), capture_output=True, check=False
    )
    assert not done.returncode, done.stderr.decode()
    return json.loads(done.stdout)
