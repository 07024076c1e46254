# What the site defines ahead of a solution, in its order.
# ruff: noqa
# mypy: ignore-errors

from string import *
from re import *
from datetime import *
from collections import *
from heapq import *
from bisect import *
from copy import *
from math import *
from random import *
from statistics import *
from itertools import *
from functools import *
from operator import *
from io import *
from sys import *
from json import *
from builtins import *
import string as string
import re as re
import datetime as datetime
import collections as collections
import heapq as heapq
import bisect as bisect
import copy as copy
import math as math
import random as random
import statistics as statistics
import itertools as itertools
import functools as functools
import operator as operator
import io as io
import sys as sys
import json as json
from typing import *
from sortedcontainers import SortedDict as SortedDict, SortedList as SortedList, SortedSet as SortedSet

class ListNode:
    val: int
    next: Optional[ListNode]
    def __init__(self, val: int = 0, next: Optional[ListNode] = None) -> None: ...

class TreeNode:
    val: int
    left: Optional[TreeNode]
    right: Optional[TreeNode]
    def __init__(
        self, val: int = 0, left: Optional[TreeNode] = None, right: Optional[TreeNode] = None
    ) -> None: ...
