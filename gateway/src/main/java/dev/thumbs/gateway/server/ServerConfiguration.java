package dev.thumbs.gateway.server;

import io.netty.channel.Channel;
import java.util.Objects;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.logging.AccessLog;
import reactor.netty.http.server.logging.AccessLogArgProvider;

@Configuration(proxyBeanMethods = false)
class ServerConfiguration {

    /**
     * The access log.
     *
     * @param enabled whether each request leaves a line in the log
     */
    @ConfigurationProperties("thumbs.access-log")
    record AccessLogSettings(@DefaultValue("false") boolean enabled) {}

    /** For the public port. Actuator's port has a server of its own. */
    @Bean
    WebServerFactoryCustomizer<NettyReactiveWebServerFactory> publicPort(
            Connections connections, AccessLogSettings log) {
        ResponseHeads heads = new ResponseHeads();
        return factory -> factory.addServerCustomizers(server -> {
            HttpServer watched = server.doOnChannelInit((observer, socket, address) -> connections.accept(socket))
                    .doOnConnection(
                            request -> addOnce(heads, request.channel())) // An HTTP/2 stream has its own pipeline.
                    .doOnChannelInit((observer, socket, address) -> addOnce(heads, socket));
            return log.enabled() ? watched.accessLog(true, ServerConfiguration::line) : watched;
        });
    }

    private static void addOnce(ResponseHeads heads, Channel channel) {
        if (channel.pipeline().last() != heads) {
            channel.pipeline().addLast(heads);
        }
    }

    private static AccessLog line(AccessLogArgProvider request) {
        return AccessLog.create(
                "{} \"{} {} {}\" {} {} {}ms id={} forwarded-for=\"{}\"",
                request.connectionInformation() == null
                        ? "-"
                        : request.connectionInformation().remoteAddress(),
                request.method(),
                request.uri(),
                request.protocol(),
                request.status(),
                request.contentLength(),
                request.duration(),
                request.responseHeader("x-request-id"), // HTTP/2 looks names up in lower case only.
                Objects.requireNonNullElse(request.requestHeader("x-forwarded-for"), ""));
    }

    /** Runs time-outs on the event loops, which are awake anyway. Reactor Netty owns them, and shuts them down. */
    @Bean(destroyMethod = "")
    Scheduler eventLoops() {
        return Schedulers.fromExecutorService(HttpResources.get().onServer(true), "event-loops");
    }
}
