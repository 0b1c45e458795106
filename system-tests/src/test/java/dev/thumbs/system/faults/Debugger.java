package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.EventRequest;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.Site;
import java.util.List;
import java.util.Map;

/** Stops a service at a method, or swaps one of its classes, so that production code needs no test hook. */
final class Debugger implements AutoCloseable {

    private final VirtualMachine jvm;

    private Debugger(VirtualMachine jvm) {
        this.jvm = jvm;
    }

    /** Restarts processes so that a debugger can attach to them, on loopback. */
    static Site.Change allow(Site site, String... names) {
        return site.restartWith(
                (options, name) -> options.jvmOption(
                        name,
                        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:"
                                + port(site, site.platform().member(name))),
                names);
    }

    static Debugger attach(Site site, Member process) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(candidate -> candidate.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(String.valueOf(port(site, process)));
        return new Debugger(connector.attach(arguments));
    }

    private static int port(Site site, Member process) {
        return site.platform().sparePort(process.module().equals("job-executor") ? 0 : 1);
    }

    /** Returns once a thread has entered the method for the given time, and every thread has been stopped. */
    void stopAt(String type, String method, int visit) {
        List<Method> methods = loaded(type).methodsByName(method);
        assertThat(methods).as("%s.%s", type, method).hasSize(1);
        EventRequest request =
                jvm.eventRequestManager().createBreakpointRequest(methods.get(0).location());
        request.setSuspendPolicy(EventRequest.SUSPEND_ALL);
        request.addCountFilter(visit);
        request.enable();
        await().alias("reaching " + method).until(() -> {
            EventSet events = jvm.eventQueue().remove(200);
            return events != null && events.stream().anyMatch(BreakpointEvent.class::isInstance);
        });
    }

    void swap(String type, byte[] classFile) {
        jvm.redefineClasses(Map.of(loaded(type), classFile));
    }

    private ReferenceType loaded(String type) {
        return await().alias("loading " + type)
                .until(() -> jvm.classesByName(type), types -> !types.isEmpty())
                .get(0);
    }

    /** Detaches, which lets every thread go on. */
    @Override
    public void close() {
        try {
            jvm.dispose();
        } catch (VMDisconnectedException killed) {
            // Nothing is left to resume.
        }
    }
}
