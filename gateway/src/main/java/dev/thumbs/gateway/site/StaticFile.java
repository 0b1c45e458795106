package dev.thumbs.gateway.site;

import dev.thumbs.gateway.http.Exchange;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.DigestUtils;
import org.springframework.util.StringUtils;
import reactor.core.publisher.Mono;

/** A file held in memory, plain and compressed. */
record StaticFile(String contentType, String etag, ByteBuf plain, ByteBuf gzipped) {

    static StaticFile of(String name, byte[] content) {
        String etag = '"' + DigestUtils.md5DigestAsHex(content) + '"';
        return new StaticFile(contentType(name), etag, shared(content), shared(gzip(content)));
    }

    Mono<Void> send(Exchange exchange) {
        exchange.setHeader(HttpHeaderNames.ETAG, "W/" + etag);
        exchange.setHeader(HttpHeaderNames.VARY, "Accept-Encoding");
        if (exchange.holds(etag)) {
            return exchange.replyEmpty(304);
        }
        if (gzipped.readableBytes() < plain.readableBytes()
                && exchange.headers().containsValue(HttpHeaderNames.ACCEPT_ENCODING, "gzip", true)) {
            exchange.setHeader(HttpHeaderNames.CONTENT_ENCODING, "gzip");
            return exchange.reply(200, contentType, gzipped.duplicate());
        }
        return exchange.reply(200, contentType, plain.duplicate());
    }

    private static String contentType(String name) {
        return switch (String.valueOf(StringUtils.getFilenameExtension(name))) {
            case "html" -> "text/html;charset=utf-8";
            case "css" -> "text/css;charset=utf-8";
            case "js" -> "text/javascript;charset=utf-8";
            case "yaml" -> "application/yaml";
            default ->
                MediaTypeFactory.getMediaType(name)
                        .orElse(MediaType.APPLICATION_OCTET_STREAM)
                        .toString();
        };
    }

    /** Netty would copy a heap buffer for each response, and keep the copy for as long as its reader stalls. */
    private static ByteBuf shared(byte[] content) {
        return Unpooled.unreleasableBuffer(Unpooled.directBuffer(content.length).writeBytes(content));
    }

    private static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
