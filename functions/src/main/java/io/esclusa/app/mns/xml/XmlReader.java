package io.esclusa.app.mns.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.ReaderConfig;
import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.util.SymbolTable;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.io.Stax2ByteArraySource;

/** Parses a request body, in any namespace or none. Any thread may use it. */
@Singleton
public class XmlReader {
    /** The deepest request is a property's name in a batch, at 5. */
    private static final int MAX_DEPTH = 8;

    /** A batch of 16 messages with 50 properties each has about 3,400. */
    private static final long MAX_ELEMENTS = 10_000;

    /** A request with any other name costs a copy of Woodstox's table of names. */
    private static final String USUAL_NAMES = """
            <Messages xmlns="x"><Message/><MessageBody/><MessageTag/><DelaySeconds/><Priority/>
            <UserProperties/><PropertyValue/><Name/><Value/><Type/><ReceiptHandles/><ReceiptHandle/></Messages>""";

    private boolean learnsNames = true;

    private final XMLInputFactory factory = new WstxInputFactory() {
        /** It interns names whatever it is told, and the native executable never frees an interned string. */
        @Override
        public ReaderConfig createPrivateConfig() {
            ReaderConfig config = super.createPrivateConfig();
            config.getSymbols().setInternStrings(false);
            return config;
        }

        /** Woodstox would keep all the names that it has read, which callers can invent by the megabyte. */
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized")
        public void updateSymbolTable(SymbolTable names) {
            if (learnsNames) {
                super.updateSymbolTable(names);
            }
        }
    };

    public XmlReader() {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, false);
        factory.setProperty(XMLInputFactory2.P_INTERN_NS_URIS, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_COUNT, MAX_ELEMENTS);
        // The Node SDK escapes nothing, so XML's usual folding of CR LF into LF would change its bodies.
        factory.setProperty(WstxInputProperties.P_NORMALIZE_LFS, false);
        read(USUAL_NAMES.getBytes(UTF_8));
        learnsNames = false;
    }

    public Element read(byte[] xml) {
        try {
            int start = startOf(xml);
            XMLStreamReader stream =
                    factory.createXMLStreamReader(new Stax2ByteArraySource(xml, start, xml.length - start));
            try {
                return document(stream);
            } finally {
                stream.close();
            }
        } catch (XMLStreamException fault) {
            throw malformed(fault);
        }
    }

    /** For calls whose attributes are all optional, where no body says the same as an empty root. */
    public Element readOptional(byte[] xml, String rootName) {
        return xml.length == 0
                ? new Element(rootName, "", List.of())
                : read(xml).named(rootName);
    }

    /** XML allows no white space before its declaration, but a template in a program often begins with some. */
    private static int startOf(byte[] xml) {
        int start = 0;
        while (start < xml.length && Character.isWhitespace(xml[start])) {
            start++;
        }
        return start + 1 < xml.length && xml[start + 1] == '?' ? start : 0;
    }

    private static Element document(XMLStreamReader stream) throws XMLStreamException {
        while (stream.next() != XMLStreamConstants.START_ELEMENT) {
            if (stream.getEventType() == XMLStreamConstants.DTD) {
                throw new ApiException(ErrorCode.MALFORMED_XML, "A DOCTYPE is not allowed.");
            }
        }
        Element root = element(stream);
        while (stream.hasNext()) {
            stream.next();
        }
        return root;
    }

    private static Element element(XMLStreamReader stream) throws XMLStreamException {
        String name = stream.getLocalName();
        String firstText = "";
        StringBuilder allText = null;
        List<Element> children = List.of();
        while (stream.next() != XMLStreamConstants.END_ELEMENT) {
            if (stream.isStartElement()) {
                children = children.isEmpty() ? new ArrayList<>() : children;
                children.add(element(stream));
            } else if (stream.isCharacters() && children.isEmpty()) {
                // Text comes in one piece, unless a comment interrupts it.
                if (firstText.isEmpty()) {
                    firstText = stream.getText();
                } else {
                    allText = (allText == null ? new StringBuilder(firstText) : allText).append(stream.getText());
                }
            }
        }
        return new Element(name, allText == null ? firstText : allText.toString(), children);
    }

    private static ApiException malformed(XMLStreamException fault) {
        Location place = fault.getLocation();
        String where =
                place == null ? "" : " at line %d, column %d".formatted(place.getLineNumber(), place.getColumnNumber());
        String cause = String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
        return new ApiException(
                ErrorCode.MALFORMED_XML, "The body is not well-formed XML%s: %.200s".formatted(where, cause));
    }
}
