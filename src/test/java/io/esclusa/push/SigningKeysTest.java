package io.esclusa.push;

import static io.esclusa.rig.Futures.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.vertx.core.Future;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SigningKeysTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    @Test
    void instancesThatFirstNeedTheKeyTogetherAgreeOnOneWithAVersion3Certificate() throws GeneralSecurityException {
        Instance a = cluster.start();
        Instance b = cluster.start();
        assertThat(cluster.database().number("SELECT count(*) FROM signing_key"))
                .isZero();

        Future<SigningKey> ofA = a.engine().signingKeys().get();
        SigningKey key = await(b.engine().signingKeys().get());

        assertThat(await(ofA)).isEqualTo(key);
        X509Certificate certificate = (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(key.certificate().getBytes(UTF_8)));
        certificate.verify(certificate.getPublicKey());
        certificate.checkValidity();
        assertThat(certificate.getVersion()).isEqualTo(3);
        assertThat(((RSAKey) certificate.getPublicKey()).getModulus())
                .isEqualTo(((RSAKey) key.privateKey()).getModulus());
        assertThat(cluster.database().text("SELECT encode(sealed_private_key, 'escape') FROM signing_key"))
                .doesNotContain(Base64.getEncoder()
                        .encodeToString(key.privateKey().getEncoded())
                        .substring(0, 40));
    }
}
