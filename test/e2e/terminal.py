"""Runs a command in a real pseudo-terminal.

Reads [[text to wait for, keys to type], ...] as JSON, and prints {"status", "screen", "restored"}.
`restored` says whether the command left the terminal as a shell needs it: echoing, and with its cursor shown.
"""

import fcntl
import json
import os
import pty
import re
import select
import struct
import sys
import termios

PATIENCE_SECONDS = 60

script = json.load(sys.stdin)
rows, columns = map(int, os.environ.get("TERMINAL_SIZE", "50x200").split("x"))
pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

output = b""
seen = 0
screen = ""
while True:
    if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
        os.kill(pid, 9)
        break
    try:
        chunk = os.read(terminal, 65536)
    except OSError:
        break
    if not chunk:
        break
    output += chunk
    screen = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "", output.decode(errors="ignore"))
    if script and script[0][0] in screen[seen:]:
        seen = len(screen)
        os.write(terminal, script.pop(0)[1].encode())

status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
echoes = bool(termios.tcgetattr(terminal)[3] & termios.ECHO)
shows_cursor = output.rfind(b"\x1b[?25h") >= output.rfind(b"\x1b[?25l")
json.dump({"status": status, "screen": screen, "restored": echoes and shows_cursor}, sys.stdout)
