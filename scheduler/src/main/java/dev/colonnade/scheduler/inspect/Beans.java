package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.Subscription;
import dev.colonnade.scheduler.Inspector;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.run.FrameLoop;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ObjectName;

/** The beans that one schedule has registered. Any thread may use it. */
final class Beans {
    /** The timing that goes with each bean also tells its registration from a later one of the same name. */
    private final Map<String, Subscription> timings = new HashMap<>();

    private final Inspector inspector;
    private boolean closed;

    Beans(Inspector inspector) {
        this.inspector = inspector;
    }

    synchronized Subscription serve(String name) {
        if (closed) {
            throw FrameLoop.closed();
        }
        if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
            throw new UnsupportedOperationException(
                    "This JVM runs without JMX. Add java.management to --add-modules, for jlink or for java.");
        }
        Platform.register(name, inspector);
        Subscription timing = inspector.timeSystems();
        timings.put(name, timing);
        return () -> withdraw(name, timing);
    }

    synchronized void close() {
        closed = true;
        for (var timing : Map.copyOf(timings).entrySet()) {
            withdraw(timing.getKey(), timing.getValue());
        }
    }

    private synchronized void withdraw(String name, Subscription timing) {
        timing.unsubscribe();
        if (timings.remove(name, timing)) {
            Platform.unregister(name);
        }
    }

    /** Apart, so that a schedule without a bean loads no JMX class. */
    private static final class Platform {
        static void register(String name, Inspector inspector) {
            try {
                ManagementFactory.getPlatformMBeanServer().registerMBean(new ReportBean(inspector), objectName(name));
            } catch (InstanceAlreadyExistsException e) {
                throw SchedulerError.DUPLICATE_BEAN.because(
                        "This process already serves a schedule as '" + name + "'.",
                        "Choose another name, or unsubscribe that one first.",
                        e);
            } catch (JMException e) {
                throw new IllegalStateException(e);
            }
        }

        static void unregister(String name) {
            try {
                ManagementFactory.getPlatformMBeanServer().unregisterMBean(objectName(name));
            } catch (InstanceNotFoundException _) {
                // The host has removed it through the server.
            } catch (JMException e) {
                throw new IllegalStateException(e);
            }
        }

        private static ObjectName objectName(String name) throws JMException {
            return new ObjectName("dev.colonnade:type=Schedule,name=" + ObjectName.quote(name));
        }
    }
}
