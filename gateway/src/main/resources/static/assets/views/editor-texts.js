import { translated } from "../page/language.js";

export const TEXTS = translated(
  {
    creating: { heading: "Write a post", submit: "Publish", done: "Published." },
    editing: { heading: "Edit post", submit: "Save changes", done: "Changes saved." },
    hint: "Plain text. A blank line starts a new paragraph.",
    title: "Title",
    content: "Text",
    discard: "Discard",
    restored: "Your unpublished text is back as you left it.",
    deleted: "This post has been deleted. You can publish your text as a new one.",
    newer: "This post was changed after you began. It now reads:",
    confirmDiscard: {
      title: "Discard what you wrote?",
      text: "This can’t be undone.",
      confirm: "Discard text",
      cancel: "Keep writing",
    },
    confirmReplace: {
      title: "Replace the newer version?",
      text: "What was saved after you began will be lost, unless you have copied it into your text.",
      confirm: "Replace it",
      cancel: "Keep writing",
    },
    problems: {
      edit_conflict: "Not saved: there is a newer version, shown above. Take what you need from it, then save again.",
      blog_not_found: "Not saved: this post has been deleted. Save again to publish your text as a new one.",
    },
  },
  {
    creating: { heading: "写文章", submit: "发布", done: "已发布。" },
    editing: { heading: "编辑文章", submit: "保存修改", done: "修改已保存。" },
    hint: "纯文本，空一行即可分段。",
    title: "标题",
    content: "正文",
    discard: "丢弃",
    restored: "已恢复你上次未发布的内容。",
    deleted: "这篇文章已被删除。你可以把这些内容发布为新文章。",
    newer: "在你开始编辑之后，这篇文章被修改过。现在的内容是：",
    confirmDiscard: { title: "丢弃已写的内容？", text: "此操作无法撤销。", confirm: "丢弃内容", cancel: "继续编辑" },
    confirmReplace: {
      title: "覆盖较新的版本？",
      text: "在你开始编辑之后保存的内容将会丢失，除非你已把它复制到正文中。",
      confirm: "覆盖",
      cancel: "继续编辑",
    },
    problems: {
      edit_conflict: "未保存：上方显示了一个较新的版本。请先取用需要的内容，再重新保存。",
      blog_not_found: "未保存：这篇文章已被删除。再次保存可把这些内容发布为新文章。",
    },
  },
);
