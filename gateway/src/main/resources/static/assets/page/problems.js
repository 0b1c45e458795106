// What people are told when a request fails. The API's own `detail` is for developers, and is never shown.

import { ApiError } from "../button/api.js";
import { translated } from "./language.js";

const BY_KIND = translated(
  {
    unreachable: "Can’t reach the server. Check your connection and try again.",
    signIn: "Sign in to go on.",
    forbidden: "You’re not allowed to do that.",
    missing: "That’s no longer here.",
    tooFast: "That was a bit fast. Wait a moment and try again.",
    trouble: "Something went wrong on our side. Try again in a moment.",
    refused: "That didn’t work. Check what you entered and try again.",
  },
  {
    unreachable: "无法连接服务器，请检查网络后重试。",
    signIn: "请先登录。",
    forbidden: "你没有权限进行此操作。",
    missing: "该内容已不存在。",
    tooFast: "操作太快了，请稍后再试。",
    trouble: "服务暂时出了点问题，请稍后再试。",
    refused: "操作未成功，请检查填写的内容后重试。",
  },
);

/** @type {Record<string, string>} */
const BY_CODE = translated(
  {
    accounts_off: "This site doesn’t offer accounts here.",
    blocked: "Your account has been blocked from doing this.",
    blog_not_found: "This post has been deleted.",
    body_too_large: "That’s too long to send.",
    idempotency_key_reused: "Your earlier try went through after all, without these changes. Reload to see it.",
    invalid_content: "The text can have up to 50,000 characters.",
    invalid_password: "A password needs 8 to 72 characters (fewer if they aren’t Latin letters).",
    invalid_title: "A title needs 1 to 200 characters, and something visible.",
    invalid_username: "A username has 2 to 64 letters, digits or _ . @ + - and starts with a letter or digit.",
    not_author: "Only the author can do that.",
    posting_off: "This site doesn’t take posts here.",
    user_erased: "This account has been erased.",
    username_taken: "That username, or one that looks like it, is taken.",
    viewer_changed: "Someone else has signed in meanwhile, so nothing was sent.",
    wrong_credentials: "No account has that username and password. An erased account can’t sign in.",
  },
  {
    accounts_off: "本站未开放账号功能。",
    blocked: "你的账号已被封禁，无法进行此操作。",
    blog_not_found: "这篇文章已被删除。",
    body_too_large: "内容太长，无法发送。",
    idempotency_key_reused: "你之前的提交其实已经成功，但不含这些修改。请刷新查看。",
    invalid_content: "正文最多 50,000 个字符。",
    invalid_password: "密码需要 8 到 72 个字符（含汉字时上限更低）。",
    invalid_title: "标题需要 1 到 200 个字符，且不能全是不可见字符。",
    invalid_username: "用户名由 2 到 64 个文字、数字或 _ . @ + - 组成，并以文字或数字开头。",
    not_author: "只有作者可以进行此操作。",
    posting_off: "本站未开放发文。",
    user_erased: "该账号已注销。",
    username_taken: "该用户名或与它相似的用户名已被使用。",
    viewer_changed: "其他用户已在此登录，因此没有提交。",
    wrong_credentials: "没有与该用户名和密码匹配的账号。已注销的账号无法登录。",
  },
);

/**
 * A sentence for a failed request.
 * @param {unknown} cause
 * @param {Record<string, string>} own a feature's sentences by problem code, which come before the general ones
 */
export function explain(cause, own = {}) {
  const { code, status } = ApiError.from(cause);
  return own[code] ?? BY_CODE[code] ?? byStatus(status);
}

/** @param {number} status */
function byStatus(status) {
  if (status === 0) return BY_KIND.unreachable;
  if (status === 401) return BY_KIND.signIn;
  if (status === 403) return BY_KIND.forbidden;
  if (status === 404 || status === 410) return BY_KIND.missing;
  if (status === 429) return BY_KIND.tooFast;
  return status >= 500 ? BY_KIND.trouble : BY_KIND.refused;
}
