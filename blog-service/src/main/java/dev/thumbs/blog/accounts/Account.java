package dev.thumbs.blog.accounts;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

@TableName("account")
record Account(@TableId(type = IdType.INPUT) Long id, String username, byte[] usernameKey, String passwordHash) {}
