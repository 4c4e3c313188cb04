//! The names under which Python would find a module of its own before a player's.

/// Built in, or loaded before any script starts.
const BEFORE_FILES: &str = "\
    __future__ __main__ abc atexit builtins codecs encodings errno faulthandler gc genericpath \
    io linecache marshal nt ntpath os posix posixpath pwd runpy site stat sys time winreg \
    zipimport";

/// All of its library comes before a folder that has no `__init__.py`.
const BEFORE_PLAIN_FOLDERS: &str = "\
    abc annotationlib antigravity argparse array ast asyncio atexit base64 bdb binascii bisect \
    builtins bz2 cProfile calendar cmath cmd code codecs codeop collections colorsys compileall \
    compression concurrent configparser contextlib contextvars copy copyreg csv ctypes curses \
    dataclasses datetime dbm decimal difflib dis doctest email encodings ensurepip enum errno \
    faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath \
    getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib \
    importlib inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox \
    marshal math mimetypes mmap modulefinder msvcrt multiprocessing netrc nt ntpath nturl2path \
    numbers opcode operator optparse os pathlib pdb pickle pickletools pkgutil platform plistlib \
    poplib posix posixpath pprint profile profiling pstats pty pwd py_compile pyclbr pydoc \
    pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched \
    secrets select selectors shelve shlex shutil signal site smtplib socket socketserver sqlite3 \
    ssl stat statistics string stringprep struct subprocess symtable sys sysconfig syslog \
    tabnanny tarfile tempfile termios textwrap this threading time timeit tkinter token tokenize \
    tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest \
    urllib uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xml xmlrpc zipapp \
    zipfile zipimport zlib zoneinfo";

pub(super) fn hides_file(name: &str) -> bool {
    BEFORE_FILES.split(' ').any(|known| known == name)
}

pub(super) fn hides_plain_folder(name: &str) -> bool {
    BEFORE_PLAIN_FOLDERS.split(' ').any(|known| known == name)
}
