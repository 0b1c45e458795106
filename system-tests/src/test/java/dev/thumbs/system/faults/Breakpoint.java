package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.EventRequest;
import java.util.List;
import java.util.Map;

/** Stops every thread of another JVM as one of them enters a method, so that production code needs no test hook. */
final class Breakpoint implements AutoCloseable {

    private final VirtualMachine jvm;

    private Breakpoint(VirtualMachine jvm) {
        this.jvm = jvm;
    }

    /** The option that the other JVM must have been started with. */
    static String agent(int port) {
        return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:" + port;
    }

    static Breakpoint attach(int port) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(candidate -> candidate.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(String.valueOf(port));
        return new Breakpoint(connector.attach(arguments));
    }

    /** Returns once the JVM stands at the method, named as {@code package.Class#method}. */
    void stopAt(String place) {
        String[] names = place.split("#", 2);
        await().until(() -> !jvm.classesByName(names[0]).isEmpty());
        List<Method> methods = jvm.classesByName(names[0]).get(0).methodsByName(names[1]);
        assertThat(methods).as(place).hasSize(1);
        EventRequest request =
                jvm.eventRequestManager().createBreakpointRequest(methods.get(0).location());
        request.setSuspendPolicy(EventRequest.SUSPEND_ALL);
        request.addCountFilter(1);
        request.enable();
        await().alias("reaching " + place).until(() -> {
            EventSet events = jvm.eventQueue().remove(200);
            return events != null && events.stream().anyMatch(BreakpointEvent.class::isInstance);
        });
    }

    void resume() {
        jvm.resume();
    }

    @Override
    public void close() {
        try {
            jvm.dispose();
        } catch (VMDisconnectedException killed) {
            // Nothing is left to resume.
        }
    }
}
