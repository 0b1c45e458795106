package dev.thumbs.nacos;

import com.alibaba.nacos.NacosServerBasicApplication;
import com.alibaba.nacos.NacosServerWebApplication;
import com.alibaba.nacos.console.NacosConsole;
import com.alibaba.nacos.core.listener.startup.NacosStartUp;
import com.alibaba.nacos.core.listener.startup.NacosStartUpManager;
import com.alibaba.nacos.naming.remote.udp.UdpConnector;
import com.alibaba.nacos.sys.env.DeploymentType;
import com.alibaba.nacos.sys.env.EnvUtil;
import java.net.DatagramSocket;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A standalone Nacos server on loopback: its core, and the server API and the console as children of the core. */
public final class LocalNacos {

    static final String HOST = "127.0.0.1";

    private LocalNacos() {}

    public static void main(String[] args) {
        System.setProperty("nacos.standalone", "true");
        System.setProperty("nacos.server.ip", HOST);
        System.setProperty("nacos.remote.grpc.listen.ip", HOST);
        System.setProperty("logging.config", "classpath:local-logback.xml");
        EnvUtil.setDeploymentType(DeploymentType.MERGED);
        try {
            ConfigurableApplicationContext core = phase(
                            NacosStartUp.CORE_START_UP_PHASE, NacosServerBasicApplication.class)
                    .web(WebApplicationType.NONE)
                    .run(args);
            closeUdp(core.getBean(UdpConnector.class));
            phase(NacosStartUp.WEB_START_UP_PHASE, NacosServerWebApplication.class)
                    .parent(core)
                    .run(args);
            phase(NacosStartUp.CONSOLE_START_UP_PHASE, NacosConsole.class)
                    .parent(core)
                    .run(args);
        } catch (RuntimeException e) {
            // Nacos's own threads would keep a server that failed to start alive.
            e.printStackTrace();
            System.exit(1);
        }
    }

    /** The socket for pushes to Nacos 1 clients listens on every interface, and has no setting. */
    private static void closeUdp(UdpConnector udp) {
        udp.shutdown();
        if (new DirectFieldAccessor(udp).getPropertyValue("udpSocket") instanceof DatagramSocket socket) {
            socket.close();
        }
    }

    private static SpringApplicationBuilder phase(String name, Class<?> application) {
        NacosStartUpManager.start(name);
        return new SpringApplicationBuilder(application);
    }
}
