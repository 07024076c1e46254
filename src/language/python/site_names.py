"""What the site defines ahead of a solution. A type checker would merge two meanings of one name, so where
the site has a later import override an earlier one, only the names that are left are imported."""

# ruff: noqa
# mypy: ignore-errors
# fmt: off
import string
import re
import datetime
import collections
import heapq
import bisect
import copy
import math
import random
import statistics
import itertools
import functools
import operator
import io
import sys
import json
from string import *
from re import (
    A, ASCII, DOTALL, I, IGNORECASE, L, LOCALE, M, MULTILINE, NOFLAG, RegexFlag, S, U, UNICODE, VERBOSE,
    X, error, escape, findall, finditer, fullmatch, match, purge, search, split, subn, template,
)
from datetime import (
    MAXYEAR, MINYEAR, UTC, date, time, timedelta, timezone, tzinfo,
)
from collections import (
    UserDict, UserList, UserString, defaultdict, deque, namedtuple,
)
from heapq import *
from bisect import (
    bisect_left, bisect_right, insort, insort_left, insort_right,
)
from copy import (
    Error, deepcopy,
)
from math import (
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, ceil, comb, copysign, cos, cosh, degrees, dist, e,
    erf, erfc, exp, exp2, expm1, fabs, factorial, floor, fmod, frexp, fsum, gamma, gcd, hypot, inf,
    isclose, isfinite, isinf, isnan, isqrt, lcm, ldexp, lgamma, log, log10, log1p, log2, modf, nan,
    nextafter, perm, pi, prod, radians, remainder, sin, sinh, sqrt, tan, tanh, tau, trunc, ulp,
)
from random import (
    Random, SystemRandom, betavariate, choice, choices, expovariate, gammavariate, gauss, getrandbits,
    getstate, lognormvariate, normalvariate, paretovariate, randbytes, randint, randrange, sample, seed,
    setstate, shuffle, triangular, uniform, vonmisesvariate, weibullvariate,
)
from statistics import *
from itertools import *
from functools import *
from operator import (
    add, and_, attrgetter, call, concat, contains, countOf, delitem, eq, floordiv, ge, getitem, gt, iadd,
    iand, iconcat, ifloordiv, ilshift, imatmul, imod, imul, index, indexOf, inv, invert, ior, ipow,
    irshift, is_, is_not, isub, itemgetter, itruediv, ixor, le, length_hint, lshift, lt, matmul,
    methodcaller, mod, mul, ne, neg, not_, or_, pos, rshift, setitem, sub, truediv, truth, xor,
)
from io import (
    BufferedIOBase, BufferedRWPair, BufferedRandom, BufferedReader, BufferedWriter, BytesIO,
    DEFAULT_BUFFER_SIZE, FileIO, IOBase, IncrementalNewlineDecoder, RawIOBase, SEEK_CUR, SEEK_END,
    SEEK_SET, StringIO, TextIOBase, TextIOWrapper, UnsupportedOperation, open_code, text_encoding,
)
from sys import (
    abiflags, addaudithook, api_version, argv, audit, base_exec_prefix, base_prefix, breakpointhook,
    builtin_module_names, byteorder, call_tracing, displayhook, dont_write_bytecode, exc_info, excepthook,
    exception, exec_prefix, executable, flags, float_info, float_repr_style, get_asyncgen_hooks,
    get_coroutine_origin_tracking_depth, get_int_max_str_digits, getallocatedblocks, getdefaultencoding,
    getdlopenflags, getfilesystemencodeerrors, getfilesystemencoding, getprofile, getrecursionlimit,
    getrefcount, getsizeof, getswitchinterval, gettrace, hash_info, hexversion, implementation, int_info,
    intern, is_finalizing, maxsize, maxunicode, meta_path, modules, orig_argv, path, path_hooks,
    path_importer_cache, platform, platlibdir, prefix, pycache_prefix, set_asyncgen_hooks,
    set_coroutine_origin_tracking_depth, set_int_max_str_digits, setdlopenflags, setprofile,
    setrecursionlimit, setswitchinterval, settrace, stderr, stdin, stdlib_module_names, stdout,
    thread_info, unraisablehook, version, version_info, warnoptions,
)
from json import *
from typing import *
from sortedcontainers import SortedDict, SortedList, SortedSet


class ListNode:
    val: int
    next: "ListNode | None"

    def __init__(self, val: int = 0, next: "ListNode | None" = None) -> None: ...


class TreeNode:
    val: int
    left: "TreeNode | None"
    right: "TreeNode | None"

    def __init__(self, val: int = 0, left: "TreeNode | None" = None, right: "TreeNode | None" = None) -> None: ...
