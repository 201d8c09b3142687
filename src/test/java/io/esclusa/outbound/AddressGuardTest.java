package io.esclusa.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.rig.TestSettings;
import io.smallrye.common.net.Inet;
import java.net.Inet6Address;
import java.net.UnknownHostException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The addresses here are only parsed. Nothing is looked up or connected to. */
class AddressGuardTest {
    private final AddressGuard guard = new AddressGuard(TestSettings.with().push());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.0.0.1",
                "100.64.0.0",
                "100.127.255.255",
                "127.0.0.1",
                "127.255.255.255",
                "169.254.0.1",
                "172.16.0.0",
                "172.31.255.255",
                "192.0.0.1",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::127.0.0.1",
                "::ffff:10.0.0.1",
                "::ffff:7f00:1",
                "::ffff:0:10.0.0.1",
                "64:ff9b::10.0.0.1",
                "64:ff9b:1::1",
                "2001::1",
                "2002:7f00:1::",
                "fc00::1",
                "fd00::1",
                "fe80::1",
                "fec0::1",
                "ff02::1"
            })
    void anAddressThatIsNotPublicIsRefused(String address) {
        assertThat(guard.allows(Inet.parseInetAddressOrFail(address))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "11.0.0.0",
                "100.63.255.255",
                "100.128.0.0",
                "128.0.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.255",
                "::ffff:11.0.0.1",
                "64:ff9b::11.0.0.1",
                "2001:200::1",
                "2a00::1"
            })
    void aPublicAddressIsAllowed(String address) {
        assertThat(guard.allows(Inet.parseInetAddressOrFail(address))).isTrue();
    }

    @Test
    void aMappedAddressIsJudgedAsIpv4EvenWhereTheJdkKeepsItAsIpv6() throws UnknownHostException {
        AddressGuard allIpv6 =
                new AddressGuard(TestSettings.with("push.allowed-ranges=::/0").push());
        byte[] mappedLoopback = HexFormat.of().parseHex("00000000000000000000ffff7f000001");

        assertThat(allIpv6.allows(Inet6Address.getByAddress(null, mappedLoopback, 0)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"10.1.2.3, true", "::ffff:10.1.2.3, true", "10.2.0.0, false", "fd00::1, true", "127.0.0.1, false"})
    void theOperatorAllowsRanges(String address, boolean allowed) {
        AddressGuard opened = new AddressGuard(
                TestSettings.with("push.allowed-ranges=10.1.0.0/16, fd00::/8").push());

        assertThat(opened.allows(Inet.parseInetAddressOrFail(address))).isEqualTo(allowed);
    }

    @Test
    void aMistypedRangeNamesTheSetting() {
        assertThatThrownBy(() -> new AddressGuard(
                        TestSettings.with("push.allowed-ranges=10.0.0/8").push()))
                .hasMessageContaining("ESCLUSA_PUSH_ALLOWED_RANGES");
    }
}
