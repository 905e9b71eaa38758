package dev.colonnade.bench.inspect;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonSerializer;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.colonnade.bench.cli.Escapes;
import dev.colonnade.bench.cli.Subcommand;
import dev.colonnade.core.Entity;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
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

    @Parameters(paramLabel = "PID", description = "The process, as jps lists it. Try: bench/run demo --jmx")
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
            out.println(toJson(reports));
        } else {
            reports.forEach((name, report) -> new ReportTables(out).print(name, report));
        }
        out.flush();
    }

    /** The result is ASCII, so that it is the same JSON whatever the terminal's encoding. */
    private static String toJson(Map<String, CompositeData> reports) {
        JsonSerializer<CompositeData> items =
                (data, _, context) -> context.serialize(data.getCompositeType().keySet().stream()
                        .collect(Collectors.toMap(key -> key, data::get, (first, _) -> first, TreeMap::new)));
        String text = new GsonBuilder()
                .registerTypeHierarchyAdapter(CompositeData.class, items)
                .setPrettyPrinting()
                .create()
                .toJson(reports);
        return Escapes.ascii(text);
    }
}
