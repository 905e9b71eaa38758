package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Inspector;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/**
 * Serves reports, and changes nothing. It is dynamic because an MXBean's interface would have to be exported. Its values
 * and errors are all of the JDK's own classes, since a client has none of Colonnade's.
 */
final class ReportBean implements DynamicMBean {
    private static final String REPORT = "Report";
    private static final String INSPECT = "inspect";
    private static final int PATIENCE_SECONDS = 10;

    private final Inspector inspector;

    ReportBean(Inspector inspector) {
        this.inspector = inspector;
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        if (!REPORT.equals(name)) {
            throw new AttributeNotFoundException("The only attribute is " + REPORT + ", not " + name + ".");
        }
        return report();
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        return new AttributeList(Stream.of(names)
                .filter(REPORT::equals)
                .map(name -> new Attribute(name, report()))
                .toList());
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException("The bean is read-only.");
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String operation, Object @Nullable [] arguments, String[] signature)
            throws ReflectionException {
        if (INSPECT.equals(operation)
                && arguments != null
                && arguments.length == 1
                && arguments[0] instanceof Long bits) {
            return report(Entity.fromLong(bits));
        }
        throw new ReflectionException(new NoSuchMethodException(operation), "The only operation is inspect(long).");
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        String composite = CompositeData.class.getName();
        MBeanAttributeInfo[] attributes = {
            new MBeanAttributeInfo(REPORT, composite, "The report after the next frame", true, false, false)
        };
        MBeanParameterInfo[] entity = {new MBeanParameterInfo("entity", "long", "The result of Entity.toLong()")};
        MBeanOperationInfo[] operations = {
            new MBeanOperationInfo(INSPECT, "The report, with an entity", entity, composite, MBeanOperationInfo.INFO)
        };
        return new MBeanInfo(getClass().getName(), "A world and its schedule", attributes, null, operations, null);
    }

    private Object report(Entity... entities) {
        try {
            return OpenData.of(inspector
                    .request(entities)
                    .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .get());
        } catch (ColonnadeException | CancellationException _) {
            throw new IllegalStateException("The schedule was closed before it could report.");
        } catch (ExecutionException e) {
            throw new IllegalStateException(
                    e.getCause() instanceof TimeoutException
                            ? "No whole frame ran within " + PATIENCE_SECONDS
                                    + " s. Reports are taken after a frame, so ask while frames run."
                            : "The report failed: " + e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The wait for the report was interrupted.", e);
        }
    }
}
