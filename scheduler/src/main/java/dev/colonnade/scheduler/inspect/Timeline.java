package dev.colonnade.scheduler.inspect;

import dev.colonnade.scheduler.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The spans of the last timed frame. Only the world's thread uses it. */
final class Timeline {
    private final List<Report.Span> spans = new ArrayList<>();
    private long origin;

    void restart(long frameStarted) {
        spans.clear();
        origin = frameStarted;
    }

    void add(String system, int thread, long started, long ended, long busy) {
        spans.add(new ReportParts.SpanLine(system, thread, started - origin, ended - origin, busy));
    }

    List<Report.Span> spans() {
        return spans.stream()
                .sorted(Comparator.comparingLong(Report.Span::startNanos))
                .toList();
    }
}
