package io.esclusa.app.mns.xml;

import static io.esclusa.app.http.Refused.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlTest {
    private static final List<String> AWKWARD =
            List.of("<", ">", "&", "]]>", "\r", "\n", "\r\n", "\t", " ", "é", "😀", "\u0085", "\"", "&amp;", "x");

    private final XmlReader reader = new XmlReader();

    @Test
    void anyTextThatIsWrittenIsReadBackByOurParserAndByTheJdks() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(random.nextInt(12), 0, AWKWARD.size())
                    .mapToObj(AWKWARD::get)
                    .collect(Collectors.joining());
            byte[] xml = new XmlWriter("a").text("b", text).finish().getBytes(UTF_8);

            assertThat(reader.read(xml).textOf("b")).isEqualTo(text);
            assertThat(DocumentBuilderFactory.newDefaultInstance()
                            .newDocumentBuilder()
                            .parse(new ByteArrayInputStream(xml))
                            .getElementsByTagName("b")
                            .item(0)
                            .getTextContent())
                    .isEqualTo(text);
        }
    }

    @Test
    void aQuotedControlCharacterCannotBreakAReply() {
        assertThat(read(new XmlWriter("a")
                                .text("b", "x\0y\uFFFE\uFFFF\uFF01\uFFFC")
                                .finish())
                        .textOf("b"))
                .isEqualTo("x\uFFFDy\uFFFD\uFFFD\uFF01\uFFFC");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a> x\r\ny </a>",
                "<a> x&#13;\ny </a>",
                "\r\n  <?xml version='1.0'?>\r\n<a> x\r\ny </a>\r\n",
                "<a><![CDATA[ x\r\ny ]]></a>",
                "\uFEFF<a> x\r<!-- note -->\n<![CDATA[y]]><?pi?> </a>"
            })
    void textKeepsItsSpacesAndLineEndsHoweverItIsWritten(String xml) {
        assertThat(read(xml).text()).isEqualTo(" x\r\ny ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", "<!DOCTYPE a SYSTEM 'absent.dtd'><a/>"})
    void aDoctypeIsRefused(String xml) {
        assertRefused(ErrorCode.MALFORMED_XML, "DOCTYPE", () -> read(xml));
    }

    @Test
    void depthAndBreadthAreBounded() {
        assertRefused(ErrorCode.MALFORMED_XML, "Depth", () -> read("<a>".repeat(9) + "</a>".repeat(9)));
        assertRefused(ErrorCode.MALFORMED_XML, "Count", () -> read("<a>" + "<b/>".repeat(10_000) + "</a>"));
    }

    @Test
    void aSyntaxErrorIsLocated() {
        assertRefused(ErrorCode.MALFORMED_XML, "line 2", () -> read("<a>\na<b&c</a>"));
    }

    private Element read(String xml) {
        return reader.read(xml.getBytes(UTF_8));
    }
}
