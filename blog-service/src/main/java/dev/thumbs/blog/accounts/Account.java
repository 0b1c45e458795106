package dev.thumbs.blog.accounts;

/** An account, with the generation that a token issued for this password has. */
record Account(long id, String username, String passwordHash, long tokenGeneration) {}
