package dev.thumbs.gateway.door;

import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.NettyPipeline;
import reactor.netty.http.HttpResources;

@Configuration(proxyBeanMethods = false)
class ServerConfiguration {

    private static final long SHORTCUT_DRAIN_MILLIS = 500;

    private volatile boolean running = true;

    /** A graceful shutdown waits only for the requests that Reactor Netty knows of, so the shortcut empties first. */
    @EventListener(ContextClosedEvent.class)
    void closeShortcut() throws InterruptedException {
        running = false;
        Thread.sleep(SHORTCUT_DRAIN_MILLIS);
    }

    /** Puts the front door on the public port. Actuator's port has a server of its own. */
    @Bean
    WebServerFactoryCustomizer<NettyReactiveWebServerFactory> publicPort(FrontDoor door) {
        return factory -> {
            factory.addRouteProviders(routes -> routes.route(request -> true, door::handle));
            factory.addServerCustomizers(server ->
                    server.doOnChannelInit((observer, channel, address) -> channel.pipeline()
                            .addAfter(NettyPipeline.HttpCodec, "shortcut", new Shortcut(door, () -> running))
                            .addAfter(NettyPipeline.HttpCodec, "bareErrors", new BareErrors())
                            .addAfter(NettyPipeline.HttpCodec, "idleConnections", new IdleConnections())));
        };
    }

    /** Runs time-outs on the event loops, which are awake anyway. Reactor Netty owns them, and shuts them down. */
    @Bean(destroyMethod = "")
    Scheduler eventLoops() {
        return Schedulers.fromExecutorService(HttpResources.get().onServer(true), "event-loops");
    }
}
