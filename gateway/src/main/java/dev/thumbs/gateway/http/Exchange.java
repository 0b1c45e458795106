package dev.thumbs.gateway.http;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One request's head, and a response that is sent whole. {@link StreamingExchange} adds bodies and streams. */
public abstract class Exchange {

    private static final AsciiString REQUEST_ID = AsciiString.cached(Internal.REQUEST_ID_HEADER);
    private static final Pattern SAFE_REQUEST_ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private final InetAddress peer;
    private final HttpMethod method;
    private final String uri;
    private final HttpHeaders requestHeaders;
    private final HttpHeaders responseHeaders;
    private final String path;
    private final String id;

    protected Exchange(
            InetAddress peer, HttpMethod method, String uri, HttpHeaders requestHeaders, HttpHeaders responseHeaders) {
        this.peer = peer;
        this.method = method;
        this.uri = uri;
        this.requestHeaders = requestHeaders;
        this.responseHeaders = responseHeaders;
        int query = uri.indexOf('?');
        this.path = query < 0 ? uri : uri.substring(0, query);
        String given = requestHeaders.get(REQUEST_ID);
        this.id = given != null && SAFE_REQUEST_ID.matcher(given).matches()
                ? given
                : Long.toHexString(ThreadLocalRandom.current().nextLong());
        responseHeaders.set(REQUEST_ID, id);
    }

    /** The response's status, once it is set. */
    public abstract int status();

    /** Whether it is too late to answer with something else. */
    public abstract boolean isCommitted();

    /** Sends the response's headers and body in one write. */
    protected abstract Mono<Void> send(int status, ByteBuf body);

    /** The other end of the connection, which may be a proxy. */
    public InetAddress peer() {
        return peer;
    }

    /** The path and query as they were sent, not decoded. */
    public String uri() {
        return uri;
    }

    public String path() {
        return path;
    }

    /** The request id, which the services log. */
    public String id() {
        return id;
    }

    public org.springframework.http.HttpMethod method() {
        return org.springframework.http.HttpMethod.valueOf(method.name());
    }

    public boolean is(HttpMethod other) {
        return method.equals(other);
    }

    public boolean isRead() {
        return is(HttpMethod.GET) || is(HttpMethod.HEAD);
    }

    public HttpHeaders headers() {
        return requestHeaders;
    }

    public @Nullable String header(CharSequence name) {
        return requestHeaders.get(name);
    }

    /** Whether the caller says it has the content with this ETag already. */
    public boolean holds(String etag) {
        return requestHeaders.get(HttpHeaderNames.IF_NONE_MATCH, "").contains(etag);
    }

    public void setHeader(CharSequence name, CharSequence value) {
        responseHeaders.set(name, value);
    }

    protected HttpHeaders responseHeaders() {
        return responseHeaders;
    }

    public Mono<Void> reply(int status, CharSequence contentType, ByteBuf body) {
        setHeader(HttpHeaderNames.CONTENT_TYPE, contentType);
        responseHeaders.setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
        return send(status, body);
    }

    public Mono<Void> replyJson(int status, String json) {
        return reply(
                status,
                HttpHeaderValues.APPLICATION_JSON,
                Unpooled.wrappedBuffer(json.getBytes(StandardCharsets.UTF_8)));
    }

    /** For 204 and 304, which have no body. */
    public abstract Mono<Void> replyEmpty(int status);

    public Mono<Void> refuse(Problem problem) {
        Problems.addHeaders(problem, responseHeaders);
        return reply(problem.status(), Problems.CONTENT_TYPE, Unpooled.wrappedBuffer(Problems.body(problem)));
    }

    /** The 405 to throw for a method other than the given ones. */
    public Problem onlyAllows(String methods) {
        setHeader(HttpHeaderNames.ALLOW, methods);
        return new Problem(405, "method_not_allowed", "This path takes " + methods + ".");
    }
}
