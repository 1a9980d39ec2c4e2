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

/** `what` starts with the limit and its unit. */
type Limit = [name: string, what: string, calls: string, at: string];

const UNITS: Partial<Record<string, Unit>> = { characters: "chars", bytes: "bytes", tokens: "tokens" };

function doors(service: string, from: string, see: string, limits: readonly Limit[]): DoorRow[] {
  return limits.map(([name, what, calls, at]) => {
    const [limit, unit] = [Number.parseInt(what), UNITS[what.split(" ")[1] ?? ""] ?? "items"];
    const about = `${service} takes at most ${what}`;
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
const TELEGRAM_ANSWERS = "answerCallbackQuery answer_callback_query callback_query.answer answerCbQuery";
const SLACK = "@slack/* slack_sdk slack_bolt";
const SLACK_VIEWS = "views.open views.publish views.update views_open views_publish views_update";
const SLACK_BLOCKS = `postMessage postEphemeral chat.update chat_postMessage chat_postEphemeral chat_update send
  say respond ${SLACK_VIEWS}`;
const GITHUB = "@octokit/* octokit @actions/github probot";
const GITHUB_POSTS = "issues.create issues.update issues.createComment issues.updateComment pulls.create pulls.update";
const NOTION_WRITES = "pages.create pages.update blocks.update children.append comments.create";
const AWS = "@aws-sdk/* aws-sdk boto3 aioboto3";

const aws = (service: string, limits: readonly Limit[]): DoorRow[] => doors(service, AWS, "botocore 1.43.107", limits);
/** The names of one operation in version 3 of the JavaScript SDK, in version 2, and in Python. */
const operation = (name: string): string =>
  `${name}Command ${name.replace(/^./, (first) => first.toLowerCase())} ${name.replace(/\B[A-Z]/g, "_$&").toLowerCase()}`;

export const DOORS: readonly DoorRow[] = [
  ...doors("Discord", DISCORD, "discord-api-types 0.38.62", [
    ["message", "2000 characters in a message", DISCORD_SENDS, "0 content"],
    ["embed-text", "4096 characters in an embed's description", "EmbedBuilder.setDescription", "0"],
    ["embed-text", "4096 characters in an embed's description", EMBEDS, "description embeds.description"],
    ["embed-title", "256 characters in an embed's title", "setTitle Embed", "0 title"],
    ["embed-footer", "2048 characters in an embed's footer", "setFooter set_footer", "text"],
    ["field-name", "256 characters in a field's name", "addFields setFields add_field", "name"],
    ["field-value", "1024 characters in a field's value", "addFields setFields add_field", "value"],
    ["fields", "25 fields in an embed", "addFields setFields", "0"],
    ["name", "100 characters in a channel's or thread's name", "threads.create startThread create_thread", "name"],
    ["name", "100 characters in a channel's or thread's name", "TextChannel.setName ThreadChannel.setName", "0"],
  ]),
  ...doors("Discord", DISCORD, "discord-api-types 0.38.62", [
    ["embed-title", "256 characters in an embed's title", EMBEDS, "title embeds.title"],
    ["embed-footer", "2048 characters in an embed's footer", EMBEDS, "footer.text embeds.footer.text"],
    ["field-value", "1024 characters in a field's value", EMBEDS, "fields.value embeds.fields.value"],
  ]).map(unlikely),
  ...doors("Discord", DISCORD, "@discordjs/builders 1.15.0", [
    ["options", "25 options in a menu", "addOptions setOptions", "0"],
    ["option-label", "100 characters in an option's label", "addOptions setOptions SelectOption", "label"],
    ["option-label", "100 characters in an option's label", "StringSelectMenuOptionBuilder.setLabel", "0"],
    ["button-label", "80 characters in a button's label", "ButtonBuilder.setLabel", "0"],
    ["custom-id", "100 characters in a custom ID", "setCustomId", "0"],
  ]),
  ...doors("Telegram", TELEGRAM, "@grammyjs/types 5.0.0", [
    ["message", "4096 characters in a message", "sendMessage send_message", "1 text"],
    ["message", "4096 characters in a message", "reply reply_text edit_text edit_message_text", "0 text"],
    ["message", "4096 characters in a message", "editMessageText", "0 2 3"],
    ["caption", "1024 characters in a caption", TELEGRAM_MEDIA, "caption"],
    ["button-data", "64 bytes of a button's data", "sendMessage reply", "*.callback_data"],
    ["button-data", "64 bytes of a button's data", "InlineKeyboardButton", "callback_data"],
    ["button-data", "64 bytes of a button's data", "InlineKeyboard.text button.callback", "1"],
    ["answer", "200 characters in the answer to a button", TELEGRAM_ANSWERS, "0 text"],
  ]),
  ...doors("Slack", SLACK, "@slack/types 3.4.0", [
    ["section", "3000 characters in a section", SLACK_BLOCKS, "*.text.text:section"],
    ["field", "2000 characters in a section's field", SLACK_BLOCKS, "*.fields.text:section"],
    ["fields", "10 fields in a section", SLACK_BLOCKS, "blocks.fields view.blocks.fields"],
    ["header", "150 characters in a header", SLACK_BLOCKS, "*.text.text:header"],
    ["markdown", "12000 characters in a markdown block", SLACK_BLOCKS, "blocks.text:markdown"],
    ["modal-title", "24 characters in a modal's title", SLACK_VIEWS, "view.title.text"],
    ["view", "100 blocks in a view", SLACK_VIEWS, "view.blocks"],
  ]),
  ...doors("GitHub", GITHUB, "@octokit/openapi-types 30.0.0", [
    [
      "check",
      "65535 characters in a check's summary or text",
      "checks.create checks.update",
      "output.summary output.text",
    ],
    ["annotations", "50 annotations in a request", "checks.create checks.update", "output.annotations"],
    ["label", "100 characters in a label's description", "issues.createLabel issues.updateLabel", "description"],
  ]),
  ...doors("GitHub", GITHUB, "the API's error messages", [
    ["body", "65536 characters in an issue or a comment", GITHUB_POSTS, "body"],
    ["status", "140 characters in a status's description", "repos.createCommitStatus", "description"],
  ]),
  ...doors("Notion", "@notionhq/client notion_client", "https://developers.notion.com/reference/request-limits", [
    ["text", "2000 characters in a piece of rich text", NOTION_WRITES, "*.text.content"],
    ["items", "100 blocks in a request", NOTION_WRITES, "children"],
  ]),
  ...doors("OpenAI", "openai", "openai 7.79.0", [
    [
      "tool-name",
      "64 characters in a tool's name",
      "completions.create responses.create",
      "tools.function.name tools.name",
    ],
    ["metadata", "512 characters in a value of metadata", "create", "metadata.*"],
    ["embeddings", "2048 inputs to embed in a request", "embeddings.create", "input"],
    ["embedding", "8192 tokens in a text to embed", "embeddings.create", "input"],
    ["speech", "4096 characters to speak", "speech.create speech.with_streaming_response.create", "input"],
  ]),
  ...aws("Bedrock", [["tool-name", "64 characters in a tool's name", operation("Converse"), "*.toolSpec.name"]]),
  ...aws("SQS", [
    ["message", "1048576 bytes in a message", operation("SendMessage"), "MessageBody"],
    ["batch", "10 messages in a batch", operation("SendMessageBatch"), "Entries"],
  ]),
  // The reference says "less than 100", but the service takes 100.
  ...doors("SNS", AWS, "https://github.com/getmoto/moto/issues/1503", [
    ["subject", "100 characters in a subject", operation("Publish"), "Subject"],
  ]),
  ...aws("DynamoDB", [
    ["writes", "25 writes in a batch", `BatchWriteCommand ${operation("BatchWriteItem")}`, "RequestItems.*"],
    ["keys", "100 keys in a batch", `BatchGetCommand ${operation("BatchGetItem")}`, "RequestItems.*.Keys"],
    [
      "transaction",
      "100 actions in a transaction",
      `TransactWriteCommand ${operation("TransactWriteItems")}`,
      "TransactItems",
    ],
  ]),
  ...aws("S3", [["delete", "1000 keys in one deletion", operation("DeleteObjects"), "Delete.Objects"]]),
  ...aws("Lambda", [["payload", "6291456 bytes in a payload", operation("Invoke"), "Payload"]]),
  ...aws("CloudWatch", [["events", "10000 log events in a batch", operation("PutLogEvents"), "logEvents"]]),
  ...aws("Kinesis", [["records", "500 records in a request", operation("PutRecords"), "Records"]]),
  ...doors("Twilio", "twilio", "twilio 6.3.1", [
    ["message", "1600 characters in a message", "messages.create", "body"],
  ]),
  ...doors("Stripe", "stripe", "stripe 23.4.0", [
    [
      "descriptor",
      "22 characters in a statement descriptor",
      "create update",
      "statement_descriptor statement_descriptor_suffix",
    ],
  ]),
  ...doors("Linux", "fs builtins child_process execa subprocess", "its `limits.h` and `binfmts.h`", [
    ["file-name", "255 bytes in a file's name", "writeFile writeFileSync createWriteStream open", "0"],
    ["argument", "131072 bytes in one argument", "spawn spawnSync execFile execFileSync execa", "1"],
    ["argument", "131072 bytes in one argument", "subprocess.run Popen check_output", "0"],
  ]).map(unlikely),
  ...doors("PostgreSQL", "pg psycopg psycopg2", "Django 6.0.3, its PostgreSQL backend", [
    ["identifier", "63 bytes in an identifier", "escapeIdentifier sql.Identifier", "0"],
  ]),
  ...doors("Excel", "xlsxwriter openpyxl exceljs xlsx pandas", "XlsxWriter 3.2.9, openpyxl 3.1.5, xlsx 0.18.5", [
    ["cell", "32767 characters in a cell", "add_worksheet.write write_string cell", "2 value"],
    ["sheet-name", "31 characters in a sheet's name", "to_excel book_append_sheet", "sheet_name 2"],
    ["sheet-name", "31 characters in a sheet's name", "add_worksheet create_sheet addWorksheet", "0 name title"],
  ]),
];
