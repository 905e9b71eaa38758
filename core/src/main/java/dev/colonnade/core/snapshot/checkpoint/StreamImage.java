package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.event.EventReader;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.storage.ChunkStore;
import java.util.HashMap;
import java.util.Map;

/** A copy of one stream's events, and of where each reader is in it. */
final class StreamImage implements Image {
    private final EventStream stream;
    private final TableImage rows;
    private final Map<EventReader<?>, EventReader.Place> places = new HashMap<>();
    private long origin;
    private long oldest;
    private long frameStart;

    StreamImage(EventStream stream, ChunkStore store) {
        this.stream = stream;
        this.rows = new TableImage(stream.rows.format, store);
    }

    @Override
    public void prepareCapture() {
        rows.prepareCapture(stream.rows);
    }

    @Override
    public void capture() {
        rows.capture(stream.rows);
        origin = stream.origin;
        oldest = stream.oldest;
        frameStart = stream.frameStart;
        places.clear();
        stream.readers.forEach(reader -> places.put(reader, reader.place()));
    }

    @Override
    public void prepareRewind() {
        rows.prepareRewind(stream.rows);
    }

    @Override
    public void rewind() {
        rows.rewind(stream.rows);
        stream.origin = origin;
        stream.oldest = oldest;
        stream.frameStart = frameStart;
        for (EventReader<?> reader : stream.readers) {
            EventReader.Place place = places.get(reader);
            if (place == null) {
                reader.moveTo(frameStart);
            } else {
                reader.moveTo(place);
            }
        }
    }

    @Override
    public void release() {
        rows.release();
    }
}
