"""All that is special to the site, where Python runs in the browser, as Pyodide.

There it has no threads and no processes, little stack, and no way to interrupt a cell.

    kernel.py    makes the kernel safe, as nimkit is imported
    alarm.py     stops code without a thread to watch it
    process.py   runs the homework without a process of its own
"""

import sys

IN_BROWSER = sys.platform == "emscripten"
