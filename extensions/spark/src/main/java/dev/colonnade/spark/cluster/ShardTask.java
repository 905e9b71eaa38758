package dev.colonnade.spark.cluster;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.net.Secret;
import dev.colonnade.spark.net.SocketExchange;
import dev.colonnade.spark.shard.ShardJob;
import dev.colonnade.spark.store.HadoopStore;
import dev.colonnade.spark.sweep.Simulator;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.BarrierTaskContext;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/**
 * One shard's barrier task. When a shard fails, its peers soon lose it, and Spark would report whichever threw first. So
 * tasks return their failures, for the driver to find the cause among them. Only a stall is thrown, as the stalled task
 * may never return.
 */
record ShardTask(ShardJob job, @Nullable HadoopStore store, Secret secret, Duration timeout)
        implements Function1<Iterator<Integer>, Iterator<Parcel<ShardTask.End>>>, Serializable {
    sealed interface End extends Serializable {}

    record Finished(ShardResult result) implements End {}

    /** The model threw, and would again. */
    record Faulted(ErrorCode code, String detail, String hint, String trace) implements End {}

    /** A connection or a file failed, which another try may mend. */
    record Interrupted(String reason, boolean isPeers) implements End {}

    @Override
    public Iterator<Parcel<End>> apply(Iterator<Integer> unused) {
        return CollectionConverters.asScala(
                List.of(new Parcel<>(run(BarrierTaskContext.get()))).iterator());
    }

    private End run(BarrierTaskContext task) {
        int shard = task.partitionId();
        try (SocketExchange exchange = connect(task)) {
            try {
                ShardResult result = job.run(exchange, store);
                exchange.flush();
                return new Finished(result);
            } catch (IOException | RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                return ending(shard, e);
            }
        } catch (IOException e) {
            // The others may be waiting for this shard's address, so Spark has to end them.
            throw new UncheckedIOException(e);
        }
    }

    private SocketExchange connect(BarrierTaskContext task) throws IOException {
        // The address by which the driver knows this executor, which for an embedded Spark is the driver's own.
        InetAddress host = host(task.getTaskInfos()[task.partitionId()].address());
        var exchange = new SocketExchange(task.partitionId(), host, secret, timeout, task::isInterrupted);
        try {
            List<InetSocketAddress> addresses = new ArrayList<>();
            for (String address : task.allGather(
                    host.getHostAddress() + ":" + exchange.address().getPort())) {
                int port = Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
                addresses.add(new InetSocketAddress(host(address), port));
            }
            exchange.join(addresses);
            return exchange;
        } catch (Throwable failure) {
            exchange.close();
            throw failure;
        }
    }

    private static InetAddress host(String hostAndPort) throws IOException {
        return InetAddress.getAllByName(hostAndPort.replaceFirst(":\\d+$", ""))[0];
    }

    /** A failure of the exchange or the store may come wrapped, from inside a system or a snapshot. */
    private static End ending(int shard, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SocketExchange.Stalled) {
                throw SparkShards.stalled(String.valueOf(cause.getMessage()));
            }
            if (cause instanceof SocketExchange.Lost) {
                return new Interrupted(String.valueOf(cause.getMessage()), true);
            }
        }
        String trace = Simulator.trace(failure);
        return switch (failure) {
            case IOException _ -> new Interrupted("Shard " + shard + " failed: " + failure, false);
            case ColonnadeException refusal -> new Faulted(refusal.code(), refusal.detail(), refusal.hint(), trace);
            default ->
                new Faulted(
                        SparkError.SHARD_FAILED,
                        "Shard " + shard + " threw " + failure + ".",
                        "The cause has its stack trace.",
                        trace);
        };
    }
}
