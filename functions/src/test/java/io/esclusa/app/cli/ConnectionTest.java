package io.esclusa.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionTest {
    @TempDir
    Path data;

    @BeforeEach
    void saveCredentials() throws IOException {
        Files.writeString(
                data.resolve("credentials.env"),
                "export ESCLUSA_ADMIN_TOKEN=saved\nexport ESCLUSA_ACCESS_KEY_ID=id\nexport ESCLUSA_ACCESS_KEY_SECRET=secret\n");
    }

    @Test
    void theSavedCredentialsServeTheLocalServerUnlessOthersAreGiven() {
        assertThat(with("ESCLUSA_URL", "").uri("/fn/send")).hasToString("http://127.0.0.1:8080/fn/send");
        assertThat(with("ESCLUSA_URL", "").operator()).isEqualTo("Bearer saved");
        assertThat(with("ESCLUSA_URL", "http://localhost:9/").account()).isEqualTo(Connection.basic("id", "secret"));
        assertThat(with("ESCLUSA_ADMIN_TOKEN", "given\n").operator()).isEqualTo("Bearer given");
    }

    @Test
    void theyAreNeverForAnotherMachineAndNeverCompleteHalfAKey() {
        assertThatThrownBy(with("ESCLUSA_URL", "https://example.com")::operator)
                .hasMessageContaining("ESCLUSA_ADMIN_TOKEN");
        assertThatThrownBy(with("ESCLUSA_ACCESS_KEY_ID", "other")::account)
                .hasMessageContaining("ESCLUSA_ACCESS_KEY_SECRET");
    }

    @Test
    void aBadSettingIsNamedButNotQuoted() {
        assertThatThrownBy(() -> with("ESCLUSA_URL", "http://me:s3cret@localhost"))
                .hasMessageContaining("ESCLUSA_URL")
                .hasMessageNotContaining("s3cret");
        assertThatThrownBy(with("ESCLUSA_ADMIN_TOKEN", "s3cret\nmore")::operator)
                .hasMessageContaining("ESCLUSA_ADMIN_TOKEN")
                .hasMessageNotContaining("s3cret");
    }

    private Connection with(String variable, String value) {
        return new Connection(Map.of("ESCLUSA_DATA_DIR", data.toString(), variable, value));
    }
}
