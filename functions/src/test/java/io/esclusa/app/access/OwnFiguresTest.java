package io.esclusa.app.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnFiguresTest {
    @ParameterizedTest
    @CsvSource({
        "/admin/usage/history, account=shop&seconds=300, shop",
        "/admin/usage/queues, account=shop&marker=other%2Fq, shop",
        "/admin/accounts/shop/consumers, account=other, shop",
        "/admin/usage/history, , ",
        "/admin/usage/history, seconds=300, ",
        "/admin/usage/history, ACCOUNT=shop, ",
        "/admin/usage/history, account=, ",
        "/admin/usage/history, account=shop&account=other, ",
        "/admin/usage/history, account=shop&%61ccount=other, ",
        "/admin/usage/history, account=shop&seconds=1;account=other, ",
        "/admin/accounts/shop/keys, account=shop, ",
        "/admin/flow-rules, account=shop, ",
        "/admin/cluster, account=shop, ",
        "/q/metrics, account=shop, "
    })
    void aReadIsAnAccountsOnlyIfItIsListedAndNamesItInTheOneWay(String path, String query, String owner) {
        assertThat(OwnFigures.ownerOf(path, query)).isEqualTo(owner);
    }

    @Test
    void anAccountThatReadsTooOftenWaitsAndLeavesRoomForOthers() {
        ReadAllowance allowance = new ReadAllowance();
        for (int read = 0; read < ReadAllowance.OF_ONE_ACCOUNT; read++) {
            allowance.take("greedy", 0);
        }

        assertThatThrownBy(() -> allowance.take("greedy", 0)).hasMessageContaining("too often");
        allowance.take("modest", 0);
        allowance.take("greedy", 1000);
    }

    @Test
    void manyAccountsTogetherAreBoundedToo() {
        ReadAllowance allowance = new ReadAllowance();
        for (int read = 0; read < ReadAllowance.OF_ALL_ACCOUNTS; read++) {
            allowance.take("account-" + read, 0);
        }

        assertThatThrownBy(() -> allowance.take("one-more", 0)).hasMessageContaining("too often");
    }
}
