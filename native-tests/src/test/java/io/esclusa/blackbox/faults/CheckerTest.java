package io.esclusa.blackbox.faults;

import static io.esclusa.blackbox.faults.Outcome.ACKNOWLEDGED;
import static io.esclusa.blackbox.faults.Outcome.REFUSED;
import static io.esclusa.blackbox.faults.Outcome.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.faults.History.Admission;
import io.esclusa.blackbox.faults.History.Delivery;
import io.esclusa.blackbox.faults.Violation.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Made-up histories, on either side of each rule. The quota is 100, over three instances. */
class CheckerTest {
    private final History history = new History();
    private final List<Span> crashes = new ArrayList<>();

    @Test
    void aMessageMayLapseAndComeBackTheMomentThatItsLeaseEnds() {
        sent(ACKNOWLEDGED);
        delivered(2, 2000, 4000, ACKNOWLEDGED);
        delivered(1, 0, 2000, REFUSED);

        assertThat(broken()).isEmpty();
    }

    @Test
    void anAcknowledgedMessageThatNeverComesIsLost() {
        sent(ACKNOWLEDGED);

        assertThat(broken()).containsExactly(Rule.LOST);
    }

    @Test
    void aMessageThatVanishesAfterADeliveryIsLostEvenIfAnEarlierDeleteWasInDoubt() {
        sent(UNKNOWN);
        delivered(1, 0, 2000, UNKNOWN);
        delivered(2, 2000, 4000, REFUSED);

        assertThat(broken()).containsExactly(Rule.LOST);
    }

    @Test
    void aSendOfUnknownOutcomeMayOrMayNotArrive() {
        sent(UNKNOWN);
        assertThat(broken()).isEmpty();

        delivered(1, 0, 2000, ACKNOWLEDGED);
        assertThat(broken()).isEmpty();
    }

    @Test
    void aDeleteOfUnknownOutcomeMayOrMayNotBeTheEnd() {
        sent(ACKNOWLEDGED);
        delivered(1, 0, 2000, UNKNOWN);
        assertThat(broken()).isEmpty();

        delivered(2, 2000, 4000, ACKNOWLEDGED);
        assertThat(broken()).isEmpty();
    }

    @Test
    void aBodyThatNobodySentIsCaught() {
        delivered(1, 0, 2000, ACKNOWLEDGED);

        assertThat(broken()).containsExactly(Rule.NEVER_SENT);
    }

    @Test
    void aRefusedMessageMustNotArrive() {
        sent(REFUSED);
        assertThat(broken()).isEmpty();

        delivered(1, 0, 2000, ACKNOWLEDGED);
        assertThat(broken()).containsExactly(Rule.STORED_THOUGH_REFUSED);
    }

    @Test
    void aDeliveryAfterAnAcknowledgedDeleteIsCaught() {
        sent(ACKNOWLEDGED);
        delivered(1, 0, 2000, ACKNOWLEDGED);
        delivered(2, 9000, 11_000, ACKNOWLEDGED);

        assertThat(broken()).containsExactly(Rule.BACK_AFTER_DELETE);
    }

    @Test
    void leasesThatShareOneMillisecondOverlap() {
        sent(ACKNOWLEDGED);
        delivered(1, 0, 2000, UNKNOWN);
        delivered(2, 1999, 3999, ACKNOWLEDGED);

        assertThat(broken()).containsExactly(Rule.LEASES_OVERLAP);
    }

    @Test
    void theQuotaAllowsItsRateAndOneBurstButNoMore() {
        admitted(0, 10, 146, false);
        IntStream.range(1, 100).forEach(tenth -> admitted(tenth * 100L, tenth * 100L + 10, 10, false));
        assertThat(broken()).isEmpty();

        admitted(5000, 5010, 2, false);
        assertThat(broken()).containsExactly(Rule.OVER_QUOTA);
    }

    @Test
    void aQuietMinuteDoesNotPayForALaterFlood() {
        admitted(0, 10, 1, false);
        admitted(60_000, 60_500, 300, false);

        assertThat(broken()).containsExactly(Rule.OVER_QUOTA);
    }

    @Test
    void callsThatWereAnsweredTogetherMayHaveBeenAdmittedApart() {
        IntStream.range(0, 5).forEach(second -> admitted(second * 1000L, 5000, 100, false));

        assertThat(broken()).isEmpty();
    }

    @Test
    void deletesMayOverdrawTheBucketByOneSecond() {
        admitted(0, 10, 100, false);
        admitted(0, 10, 160, true);
        assertThat(broken()).isEmpty();

        admitted(0, 10, 10, true);
        assertThat(broken()).containsExactly(Rule.OVER_QUOTA);
    }

    @Test
    void aCrashRefillsTheBucketOnlyThen() {
        admitted(0, 10, 140, false);
        admitted(500, 510, 140, false);
        crashes.add(new Span(5000, 6000));
        assertThat(broken()).containsExactly(Rule.OVER_QUOTA);

        crashes.add(new Span(100, 400));
        assertThat(broken()).isEmpty();
    }

    @Test
    void anAnswerThatNoFaultExplainsIsReported() {
        history.surprises.add("500");

        assertThat(broken()).containsExactly(Rule.UNEXPECTED_ANSWER);
    }

    private void sent(Outcome outcome) {
        history.sends.put("m", outcome);
    }

    private void delivered(int dequeueCount, long from, long until, Outcome deletion) {
        history.deliveries.add(new Delivery("m", dequeueCount, from, until, deletion));
    }

    private void admitted(long from, long until, int units, boolean settles) {
        history.admissions.add(new Admission(new Span(from, until), units, settles));
    }

    private List<Rule> broken() {
        return Checker.check(history, new QuotaBound(100, 3, crashes)).stream()
                .map(Violation::rule)
                .toList();
    }
}
