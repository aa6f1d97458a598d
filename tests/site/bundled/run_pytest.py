"""Runs pytest in the bundle. pytest may borrow what the bundle lacks; the app may not."""

import builtins
import importlib
import os
import sys
from importlib.machinery import PathFinder

BORROWED = "/borrowed"


class Lender:
    """The last finder: pytest, and the rest of the standard library."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name.startswith("encodings."):  # a codec, once found, is never imported again
            return None
        return PathFinder.find_spec(name, ["/".join([BORROWED, *name.split(".")[:-1]])])


def on_behalf_of_the_app(frame):
    """Whether only shipped code, whose file names are relative, lies between here and the app."""
    while frame and not frame.f_code.co_filename.startswith("/"):
        if frame.f_code.co_filename.startswith("witsend/"):
            return True
        frame = frame.f_back
    return False


def refuse_if_borrowed(modules):
    for module in modules:
        origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        if origin.startswith(BORROWED) and on_behalf_of_the_app(sys._getframe(2)):
            raise ModuleNotFoundError(f"{module.__name__} is cut from the bundle: see reachable.py")


def guarded_statement(name, globals=None, locals=None, fromlist=(), level=0):  # noqa: A002
    module = plain_statement(name, globals, locals, fromlist, level)
    whole = module.__name__ if fromlist else name
    names = [whole, *(f"{whole}.{item}" for item in fromlist or ())]
    refuse_if_borrowed(map(sys.modules.get, names))
    return module


def guarded_function(name, package=None):
    module = plain_function(name, package)
    refuse_if_borrowed([module])
    return module


sys.meta_path.append(Lender)
plain_statement, builtins.__import__ = builtins.__import__, guarded_statement
plain_function, importlib.import_module = importlib.import_module, guarded_function

import pytest  # noqa: E402 - only the lender can find it

_, root, *arguments = sys.argv
os.chdir(root)
options = ["-q", "--tb=short", "--capture=sys", "-pno:cacheprovider", "-pno:faulthandler"]
options.append("--assert=plain")  # rewriting every test file is slow here
if status := pytest.main([*options, "--override-ini=pythonpath=tests", *arguments]):
    sys.exit(status)
