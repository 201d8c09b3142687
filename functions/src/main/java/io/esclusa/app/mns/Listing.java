package io.esclusa.app.mns;

import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.vertx.core.MultiMap;
import java.util.function.BiConsumer;

/** What a list call asks for, which MNS puts in headers. */
record Listing(PageRequest page, boolean withAttributes) {
    static Listing of(MultiMap headers) {
        String size = headers.get("x-mns-ret-number");
        return new Listing(
                PageRequest.of(
                        headers.get("x-mns-prefix"),
                        headers.get("x-mns-marker"),
                        size == null || size.isEmpty() ? null : PageRequest.SIZE.parse(size)),
                Boolean.parseBoolean(headers.get("x-mns-with-meta")));
    }

    /** A list of {@code Queue} is {@code Queues}, and so on. */
    static <T> Reply reply(String entryName, Page<T> found, BiConsumer<XmlWriter, T> entry) {
        return new XmlWriter(entryName + "s")
                .each(entryName, found.entries(), entry)
                .text("NextMarker", found.nextMarker())
                .reply(200);
    }
}
