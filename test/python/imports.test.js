import { expect, test } from "vitest";
import { capsOf } from "./caps.js";

const SIZES = "ROOM = 80\ndef fit(s, n): return s[:n]";

const linked = (files) =>
  capsOf(files).map(({ file, key, uses }) => `${file}#${key} ← ${uses.map((use) => use.file).join()}`);

const usesOf = (prefix) => `use(s[:${prefix}ROOM], ${prefix}fit(title, 90))`;

test.each([
  ["from app.text.sizes import ROOM, fit", ""],
  ["from .text.sizes import (ROOM as _ROOM, fit as _fit)", "_"],
  ["from ..app.text.sizes import *", ""],
  ["import app.text.sizes", "app.text.sizes."],
  ["import app.text.sizes as sz", "sz."],
  ["from app.text import sizes", "sizes."],
  ["from .text import sizes as sz", "sz."],
  ["from .named import ROOM, fit", ""],
  ["from .starred import ROOM, fit", ""],
  ["from . import whole", "whole.sizes."],
  ["try:\n  from .text.sizes import ROOM, fit\nexcept ImportError:\n  fit = None", ""],
  ["def load():\n  global sizes\n  from .text import sizes", "sizes."],
])("a constant and a helper are followed through %j", (statement, prefix) => {
  const files = {
    "app/__init__.py": "",
    "app/main.py": `${statement}\n${usesOf(prefix)}`,
    "app/named/__init__.py": "from ..text.sizes import ROOM, fit",
    "app/starred.py": "from app.text.sizes import *",
    "app/text/sizes.py": SIZES,
    "app/whole/__init__.py": "from app.text import sizes",
  };

  expect(linked(files)).toEqual([
    expect.stringMatching(/^app\/main\.py#_?fit\(title\) ← app\/main\.py$/),
    "app/text/sizes.py#ROOM ← app/main.py",
  ]);
});

test.each([
  ["a src layout", "src/app/sizes.py", {}],
  ["the folder of the script", "scripts/app/sizes.py", {}],
  ["setuptools", "lib/app/sizes.py", { "pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["lib"]' }],
  ["setup.py", "lib/app/sizes.py", { "setup.py": "setup(package_dir={'': 'lib'})" }],
  ["Poetry", "lib/app/sizes.py", { "pyproject.toml": 'packages = [{ include = "app", from = "lib" }]' }],
  ["a uv workspace", "libs/core/src/app/sizes.py", { "pyproject.toml": 'members = [\n  "libs/*",\n]' }],
])("an absolute import is found through %s", (_, file, settings) => {
  const files = { ...settings, [file]: SIZES, "scripts/run.py": "from app.sizes import ROOM\nuse(s[:ROOM])" };

  expect(linked(files)).toEqual([`${file}#ROOM ← scripts/run.py`]);
});

test("a top-level module wins over a neighbour in the package", () => {
  const files = {
    "app/__init__.py": "",
    "app/main.py": "from sizes import ROOM\nuse(s[:ROOM])",
    "app/sizes.py": "ROOM = 90",
    "sizes.py": SIZES,
  };

  expect(linked(files)).toEqual(["sizes.py#ROOM ← app/main.py"]);
});

test("settings are followed through an instance, and fields through a base class", () => {
  const files = {
    "base.py": "class Agent:\n  SEEN = 70\n  def look(self, s): return s[:self.room]",
    "config.py": "class Settings(BaseSettings):\n  room: int = 80\nsettings = Settings()",
    "main.py": `from base import Agent\nfrom config import settings\nuse(s[:settings.room])
class Coder(Agent):\n  def show(self, s): return s[:self.SEEN]`,
  };

  expect(linked(files)).toEqual(["base.py#Agent.SEEN ← main.py", "config.py#Settings.room ← main.py"]);
});

test("the defaults of a class of settings reach what is declared to be one", () => {
  const files = {
    "config.py": "class AgentConfig(BaseModel):\n  room: int = 80",
    "main.py": `from config import AgentConfig
class Agent:
  def __init__(self, config: AgentConfig | None): self.config = config
  def show(self, s): return s[:self.config.room]`,
  };

  expect(linked(files)).toEqual(["config.py#AgentConfig.room ← main.py"]);
});

test("modules that all import each other are linked once", () => {
  const names = Array.from({ length: 12 }, (_, at) => `m${at}`);
  const imports = `import ${names.join()}\nfrom . import ${names.join()}\n`;
  const files = Object.fromEntries(names.map((name) => [`${name}.py`, imports]));
  files["m0.py"] += SIZES;
  files["m1.py"] += "use(s[:m0.ROOM])";

  expect(linked(files)).toEqual(["m0.py#ROOM ← m1.py"]);
});
