// Limits that services set on what they are sent.
import type { KnownDoor, Unit } from "../model/cap.js";
import type { ApiPattern } from "./defaults/row.js";

export interface DoorRow extends KnownDoor, ApiPattern {
  unit: Unit;
  /**
   * Where the call takes it: positions, or options with dots into nested ones. Lists are seen through.
   * After a colon stands the `type` that one of the objects around it must have.
   */
  at: string;
  /** Little of what these calls get goes there. It is sought only in a file with a number near the limit, and by no route. */
  isUnlikely?: true;
}

type Limit = [name: string, what: string, limit: number, unit: Unit, calls: string, at: string];

const UNIT_WORDS: Partial<Record<Unit, string>> = { chars: " characters", bytes: " bytes" };

/** In `what`, `#` stands for the limit. */
function doors(service: string, from: string, see: string, limits: readonly Limit[]): DoorRow[] {
  return limits.map(([name, what, limit, unit, calls, at]) => {
    const about = `${service} takes ${what.replace("#", `at most ${limit}${UNIT_WORDS[unit] ?? ""}`)}`;
    return { name: `${service.toLowerCase()}-${name}`, about, limit, unit, see, from, calls, at };
  });
}

const unlikely = (door: DoorRow): DoorRow => ({ ...door, isUnlikely: true });

const DISCORD = "discord.js @discordjs/* discord nextcord disnake";
const DISCORD_SENDS = "send reply edit editReply followUp send_message";
const EMBEDS = `Embed EmbedBuilder ${DISCORD_SENDS}`;
const TELEGRAM = "grammy telegraf node-telegram-bot-api telegram aiogram telebot";
const TELEGRAM_MEDIA = `sendPhoto sendVideo sendDocument replyWithPhoto replyWithVideo replyWithDocument send_photo
  send_video send_document reply_photo reply_video reply_document`;
const SLACK = "@slack/* slack_sdk slack_bolt";
const SLACK_VIEWS = "views.open views.publish views.update views_open views_publish views_update";
const SLACK_BLOCKS = `postMessage postEphemeral chat.update chat_postMessage chat_postEphemeral chat_update send ${SLACK_VIEWS}`;
const NOTION_WRITES = "pages.create pages.update blocks.update children.append comments.create";
const AWS = "@aws-sdk/* aws-sdk boto3 aioboto3";

const aws = (service: string, limits: readonly Limit[]): DoorRow[] => doors(service, AWS, "botocore 1.43.11", limits);
/** The names of one operation in version 3 of the JavaScript SDK, in version 2, and in Python. */
const operation = (name: string): string =>
  `${name}Command ${name.replace(/^./, (first) => first.toLowerCase())} ${name.replace(/\B[A-Z]/g, "_$&").toLowerCase()}`;

export const DOORS: readonly DoorRow[] = [
  ...doors("Discord", DISCORD, "discord-api-types 0.38.62", [
    ["message", "# in a message", 2000, "chars", DISCORD_SENDS, "0 content"],
    ["embed-text", "# in an embed's description", 4096, "chars", "EmbedBuilder.setDescription", "0"],
    ["embed-text", "# in an embed's description", 4096, "chars", EMBEDS, "description embeds.description"],
    ["embed-title", "# in an embed's title", 256, "chars", "setTitle Embed", "0 title"],
    ["embed-footer", "# in an embed's footer", 2048, "chars", "setFooter set_footer", "text"],
    ["field-name", "# in a field's name", 256, "chars", "addFields setFields add_field", "name"],
    ["field-value", "# in a field's value", 1024, "chars", "addFields setFields add_field", "value"],
    ["fields", "# fields in an embed", 25, "items", "addFields setFields", "0"],
    ["name", "# in a channel's or thread's name", 100, "chars", "threads.create startThread create_thread", "name"],
    ["name", "# in a channel's or thread's name", 100, "chars", "TextChannel.setName ThreadChannel.setName", "0"],
  ]),
  ...doors("Discord", DISCORD, "discord-api-types 0.38.62", [
    ["embed-title", "# in an embed's title", 256, "chars", EMBEDS, "title embeds.title"],
    ["embed-footer", "# in an embed's footer", 2048, "chars", EMBEDS, "footer.text embeds.footer.text"],
    ["field-value", "# in a field's value", 1024, "chars", EMBEDS, "fields.value embeds.fields.value"],
  ]).map(unlikely),
  ...doors("Discord", DISCORD, "@discordjs/builders 1.15.0", [
    ["options", "# options in a menu", 25, "items", "addOptions setOptions", "0"],
    ["option-label", "# in an option's label", 100, "chars", "addOptions setOptions SelectOption", "label"],
    ["option-label", "# in an option's label", 100, "chars", "StringSelectMenuOptionBuilder.setLabel", "0"],
    ["button-label", "# in a button's label", 80, "chars", "ButtonBuilder.setLabel", "0"],
    ["custom-id", "# in a custom ID", 100, "chars", "setCustomId", "0"],
  ]),
  ...doors("Telegram", TELEGRAM, "@grammyjs/types 5.0.0", [
    ["message", "# in a message", 4096, "chars", "sendMessage send_message", "1 text"],
    ["message", "# in a message", 4096, "chars", "reply reply_text edit_text edit_message_text", "0 text"],
    ["message", "# in a message", 4096, "chars", "editMessageText", "0 2 3"],
    ["caption", "# in a caption", 1024, "chars", TELEGRAM_MEDIA, "caption"],
    ["button-data", "# of a button's data", 64, "bytes", "sendMessage reply", "*.callback_data"],
    ["button-data", "# of a button's data", 64, "bytes", "InlineKeyboardButton", "callback_data"],
    ["button-data", "# of a button's data", 64, "bytes", "InlineKeyboard.text button.callback", "1"],
    ["answer", "# in the answer to a button", 200, "chars", "answerCallbackQuery answer_callback_query", "text"],
    ["answer", "# in the answer to a button", 200, "chars", "callback_query.answer answerCbQuery", "0 text"],
  ]),
  ...doors("Slack", SLACK, "@slack/types 3.4.0", [
    ["section", "# in a section", 3000, "chars", SLACK_BLOCKS, "*.text.text:section"],
    ["field", "# in a section's field", 2000, "chars", SLACK_BLOCKS, "*.fields.text:section"],
    ["fields", "# fields in a section", 10, "items", SLACK_BLOCKS, "blocks.fields view.blocks.fields"],
    ["header", "# in a header", 150, "chars", SLACK_BLOCKS, "*.text.text:header"],
    ["markdown", "# in a markdown block", 12_000, "chars", SLACK_BLOCKS, "blocks.text:markdown"],
    ["modal-title", "# in a modal's title", 24, "chars", SLACK_VIEWS, "view.title.text"],
    ["view", "# blocks in a view", 100, "items", SLACK_VIEWS, "view.blocks"],
  ]),
  ...doors("GitHub", "@octokit/* octokit @actions/github probot", "@octokit/openapi-types 30.0.0", [
    [
      "check",
      "# in a check's summary or text",
      65_535,
      "chars",
      "checks.create checks.update",
      "output.summary output.text",
    ],
    ["annotations", "# annotations in a request", 50, "items", "checks.create checks.update", "output.annotations"],
    ["label", "# in a label's description", 100, "chars", "issues.createLabel issues.updateLabel", "description"],
  ]),
  ...doors("GitHub", "@octokit/* octokit @actions/github probot", "the API's error messages", [
    [
      "body",
      "# in an issue or a comment",
      65_536,
      "chars",
      "issues.create issues.update issues.createComment issues.updateComment pulls.create pulls.update",
      "body",
    ],
    ["status", "# in a status's description", 140, "chars", "repos.createCommitStatus", "description"],
  ]),
  ...doors("Notion", "@notionhq/client notion_client", "https://developers.notion.com/reference/request-limits", [
    ["text", "# in a piece of rich text", 2000, "chars", NOTION_WRITES, "*.text.content"],
    ["items", "# blocks in a request", 100, "items", NOTION_WRITES, "children"],
  ]),
  ...doors("OpenAI", "openai", "openai 7.79.0", [
    [
      "tool-name",
      "# in a tool's name",
      64,
      "chars",
      "completions.create responses.create",
      "tools.function.name tools.name",
    ],
    ["metadata", "# in a value of metadata", 512, "chars", "create", "metadata.*"],
    ["embeddings", "# inputs to embed in a request", 2048, "items", "embeddings.create", "input"],
    ["speech", "# to speak", 4096, "chars", "speech.create speech.with_streaming_response.create", "input"],
  ]),
  ...aws("Bedrock", [["tool-name", "# in a tool's name", 64, "chars", operation("Converse"), "*.toolSpec.name"]]),
  ...aws("SQS", [
    ["message", "# in a message", 1_048_576, "bytes", operation("SendMessage"), "MessageBody"],
    ["batch", "# messages in a batch", 10, "items", operation("SendMessageBatch"), "Entries"],
  ]),
  ...aws("SNS", [["subject", "# in a subject", 99, "chars", operation("Publish"), "Subject"]]),
  ...aws("DynamoDB", [
    [
      "writes",
      "# writes in a batch",
      25,
      "items",
      `BatchWriteCommand ${operation("BatchWriteItem")}`,
      "RequestItems.*",
    ],
    ["keys", "# keys in a batch", 100, "items", `BatchGetCommand ${operation("BatchGetItem")}`, "RequestItems.*.Keys"],
    [
      "transaction",
      "# actions in a transaction",
      100,
      "items",
      `TransactWriteCommand ${operation("TransactWriteItems")}`,
      "TransactItems",
    ],
  ]),
  ...aws("S3", [["delete", "# keys in one deletion", 1000, "items", operation("DeleteObjects"), "Delete.Objects"]]),
  ...aws("Lambda", [["payload", "# in a payload", 6_291_456, "bytes", operation("Invoke"), "Payload"]]),
  ...aws("CloudWatch", [
    ["events", "# log events in a batch", 10_000, "items", operation("PutLogEvents"), "logEvents"],
  ]),
  ...aws("Kinesis", [["records", "# records in a request", 500, "items", operation("PutRecords"), "Records"]]),
  ...doors("Twilio", "twilio", "twilio 6.3.1", [
    ["message", "# in a message", 1600, "chars", "messages.create", "body"],
  ]),
  ...doors("Stripe", "stripe", "stripe 23.4.0", [
    [
      "descriptor",
      "# in a statement descriptor",
      22,
      "chars",
      "create update",
      "statement_descriptor statement_descriptor_suffix",
    ],
  ]),
  ...doors("Linux", "fs builtins child_process execa subprocess", "its `limits.h` and `binfmts.h`", [
    ["file-name", "# in a file's name", 255, "bytes", "writeFile writeFileSync createWriteStream open", "0"],
    ["argument", "# in one argument", 131_072, "bytes", "spawn spawnSync execFile execFileSync execa", "1"],
    ["argument", "# in one argument", 131_072, "bytes", "subprocess.run Popen check_output", "0"],
  ]).map(unlikely),
  ...doors("Excel", "xlsxwriter openpyxl exceljs pandas", "XlsxWriter 3.2.9, openpyxl 3.1.5", [
    ["cell", "# in a cell", 32_767, "chars", "add_worksheet.write write_string cell", "2 value"],
    ["sheet-name", "# in a sheet's name", 31, "chars", "to_excel", "sheet_name"],
    ["sheet-name", "# in a sheet's name", 31, "chars", "add_worksheet create_sheet addWorksheet", "0 name title"],
  ]),
];
