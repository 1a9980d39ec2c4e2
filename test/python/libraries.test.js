import { describe } from "vitest";
import { finds } from "./caps.js";

const field = (line) => `class A(BaseModel):\n    ${line}`;

describe("max_length measures what it describes", () =>
  finds(
    ["value", "unit"],
    [
      [field("a: str = Field(max_length=10)"), "10 chars"],
      [field("a: list[str] | None = Field(None, max_length=10)"), "10 items"],
      [field("a: dict[str, int] = Field(default_factory=dict, max_length=10)"), "10 items"],
      [field("a: bytes = Field(max_length=10)"), "10 bytes"],
      [field("a: Annotated[list[Annotated[str, Field(max_length=80)]], MaxLen(10)]"), "80 chars", "10 items"],
      [field("a: list[constr(max_length=80)]"), "80 chars"],
      [field("a: conlist(str, max_length=10)"), "10 items"],
      ["def find(tags: list[str] = Query(max_length=10)): ...", "10 items"],
      [
        "Tags = Annotated[list[str], Field(max_length=10)]\nTag = Annotated[str, Field(max_length=80)]",
        "10 items",
        "80 chars",
      ],
      ["type Tags = Annotated[list[str], Field(max_length=10)]", "10 items"],
    ],
  ));

describe("options of libraries", () =>
  finds(
    ["kind", "value", "unit", "overflow"],
    [
      ["x = encode(texts, max_length=512, truncation=True)", "option 512 tokens silent"],
      ["x = self.tokenizer(texts, max_length=512)", "option 512 tokens silent"],
      ['x = tokenizer(texts, max_length=512, padding="max_length")', "option 512 tokens unknown"],
      ["x = tokenizer(texts, max_length=512, truncation=False)", "option 512 tokens unknown"],
      ["MAX_LENGTH = 512\nx = tokenizer(texts, max_length=MAX_LENGTH, truncation=True)", "constant 512 tokens silent"],
      ["x = model.generate(ids, max_length=200)", "option 200 tokens unknown"],
      [
        'from transformers import pipeline\nrun = pipeline("summarization")\nrun(text, max_length=130)',
        "option 130 tokens unknown",
      ],
      [
        "def fit(s, max_length, truncation):\n    return s[:max_length]\nx = fit(text, max_length=80, truncation=True)",
        "slice 80 chars silent",
      ],
      ["import asyncio\nasyncio.open_connection(host, limit=4096)", "option 4096 bytes refused"],
      ["import asyncio\nasyncio.to_thread(read, limit=8)", "option 8 items silent"],
      ["llm = Llama(path, n_ctx=2048)", "option 2048 tokens unknown"],
      ["from aiohttp import web\napp = web.Application(client_max_size=4096)", "option 4096 bytes refused"],
      ["import websockets\nwebsockets.connect(url, max_size=4096)", "option 4096 bytes refused"],
      ['import textwrap\nx = textwrap.shorten(text, 80, placeholder="")', "slice 80 chars silent"],
    ],
  ));

describe("cut JSON", () =>
  finds(
    ["hazards"],
    [
      ["x = order.model_dump_json()[:400]", "cut-json"],
      ["x = frame.to_json()[:400]", "cut-json"],
      ["x = pickle.dumps(order)[:400]", ""],
    ],
  ));

describe("a field or a column refuses what is too long", () =>
  finds(
    ["value", "overflow"],
    [
      ["class Book(models.Model):\n  title = models.CharField(max_length=255)", "255 refused"],
      ["class BookSerializer(Serializer):\n  tags = serializers.ListField(max_length=10)", "10 refused"],
      ["class Book(Base):\n  title = Column(String(80))", "80 refused"],
      ["class Book(Schema):\n  title = fields.Str(validate=validate.Length(min=1, max=80))", "80 refused"],
      ["rows = Book.objects.search(query, top_k=5)", "5 silent"],
    ],
  ));
