package dev.colonnade.tools.inspect;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.colonnade.core.Entity;
import dev.colonnade.tools.cli.Escapes;
import dev.colonnade.tools.cli.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.TreeMap;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Attaches to a local JVM, and prints the report of each schedule that it serves over JMX. */
@Command(
        name = "inspect",
        description = "Prints the worlds and systems of a running process that serves them over JMX.")
public final class InspectCommand extends Subcommand {

    @Parameters(paramLabel = "PID", description = "The process, as jps lists it.")
    long pid;

    @Option(
            names = "--entity",
            paramLabel = "HANDLE",
            converter = Handle.class,
            description = "Add an entity's components, such as 7v1 for Entity[7v1].")
    @Nullable
    Entity entity;

    @Option(names = "--json", description = "Print JSON in place of tables.")
    boolean json;

    @Override
    @SuppressWarnings("BanJNDI") // The address comes from a JVM of this same user, and holds no name to look up.
    public Integer call() throws IOException, JMException, AttachNotSupportedException {
        Map<String, CompositeData> reports = new TreeMap<>();
        int code = ExitCode.OK;
        try (var connector = JMXConnectorFactory.connect(attach())) {
            var server = connector.getMBeanServerConnection();
            var beans = server.queryNames(new ObjectName("dev.colonnade:type=Schedule,name=*"), null);
            if (beans.isEmpty()) {
                throw refusal("Process " + pid
                        + " serves no schedule; it has to call schedule.inspector().serveOverJmx(name)");
            }
            for (ObjectName bean : beans) {
                String name = ObjectName.unquote(bean.getKeyProperty("name"));
                try {
                    reports.put(name, report(server, bean));
                } catch (RuntimeMBeanException e) {
                    err().println(Escapes.printable(
                            name + ": " + e.getTargetException().getMessage()));
                    code = ExitCode.SOFTWARE;
                }
            }
        }
        print(reports, out());
        return code;
    }

    private JMXServiceURL attach() throws IOException, AttachNotSupportedException {
        // Attaching sends a signal that would end most other programs, so it goes only to a known JVM.
        var target = VirtualMachine.list().stream()
                .filter(each -> each.id().equals(Long.toString(pid)))
                .findFirst()
                .orElseThrow(() -> refusal("Process " + pid + " is not a running JVM of this user; jps lists those"));
        var machine = VirtualMachine.attach(target);
        try {
            return new JMXServiceURL(machine.startLocalManagementAgent());
        } finally {
            machine.detach();
        }
    }

    private CompositeData report(MBeanServerConnection server, ObjectName bean) throws IOException, JMException {
        return (CompositeData)
                (entity == null
                        ? server.getAttribute(bean, "Report")
                        : server.invoke(bean, "inspect", new Object[] {entity.toLong()}, new String[] {"long"}));
    }

    private void print(Map<String, CompositeData> reports, PrintWriter out) {
        if (json) {
            out.println(Json.indented(reports));
        } else {
            reports.forEach((name, report) -> new ReportTables(out).print(name, report));
        }
        out.flush();
    }
}
