package dev.thumbs.gateway.http;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** One request and its response, on Reactor Netty's own types. */
public final class Exchange {

    private static final AsciiString REQUEST_ID = AsciiString.cached(Internal.REQUEST_ID_HEADER);
    private static final Pattern SAFE_REQUEST_ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private final HttpServerRequest request;
    private final HttpServerResponse response;
    private final String path;
    private final String id;

    public Exchange(HttpServerRequest request, HttpServerResponse response) {
        this.request = request;
        this.response = response;
        int query = request.uri().indexOf('?');
        this.path = query < 0 ? request.uri() : request.uri().substring(0, query);
        String given = header(REQUEST_ID);
        this.id = given != null && SAFE_REQUEST_ID.matcher(given).matches()
                ? given
                : Long.toHexString(ThreadLocalRandom.current().nextLong());
        setHeader(REQUEST_ID, id);
    }

    public HttpServerRequest request() {
        return request;
    }

    public HttpServerResponse response() {
        return response;
    }

    /** The path as it was sent, not decoded. */
    public String path() {
        return path;
    }

    /** The request id, which the services log. */
    public String id() {
        return id;
    }

    public boolean is(HttpMethod method) {
        return request.method().equals(method);
    }

    public boolean isRead() {
        return is(HttpMethod.GET) || is(HttpMethod.HEAD);
    }

    public @Nullable String header(CharSequence name) {
        return request.requestHeaders().get(name);
    }

    public void setHeader(CharSequence name, CharSequence value) {
        response.responseHeaders().set(name, value);
    }

    /** Sends the headers, with a Content-Length, and the body in one write. */
    public Mono<Void> reply(int status, CharSequence contentType, ByteBuf body) {
        response.status(status);
        setHeader(HttpHeaderNames.CONTENT_TYPE, contentType);
        response.responseHeaders().setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
        return response.sendObject(body).then();
    }

    public Mono<Void> replyJson(int status, String json) {
        return reply(
                status,
                HttpHeaderValues.APPLICATION_JSON,
                Unpooled.wrappedBuffer(json.getBytes(StandardCharsets.UTF_8)));
    }

    public Mono<Void> replyEmpty(int status) {
        response.status(status);
        return Mono.empty();
    }

    public Mono<Void> refuse(Problem problem) {
        Problems.addHeaders(problem, response.responseHeaders());
        return reply(problem.status(), Problems.CONTENT_TYPE, Unpooled.wrappedBuffer(Problems.body(problem)));
    }

    /** The 405 to throw for a method other than the given ones. */
    public Problem onlyAllows(String methods) {
        setHeader(HttpHeaderNames.ALLOW, methods);
        return new Problem(405, "method_not_allowed", "This path takes " + methods + ".");
    }
}
