package loiter.cluster.network;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The reference: max-min fair rates by progressive filling, solved afresh whenever a flow starts or ends. */
final class ExactSharing {
    /** Times are seconds. The route maps a link to the flow's weight on it. */
    record Transfer(double start, double bytes, Map<Integer, Double> route) {}

    private ExactSharing() {}

    static double[] finishTimes(List<Transfer> transfers, double[] capacities) {
        double[] finish = new double[transfers.size()];
        double[] left = transfers.stream().mapToDouble(Transfer::bytes).toArray();
        ArrayDeque<Integer> waiting = IntStream.range(0, transfers.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> transfers.get(i).start()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Integer> moving = new ArrayList<>();
        double now = 0;
        while (!waiting.isEmpty() || !moving.isEmpty()) {
            double[] rates = rates(moving.stream().map(transfers::get).toList(), capacities);
            double next = waiting.isEmpty()
                    ? Double.POSITIVE_INFINITY
                    : transfers.get(waiting.peek()).start();
            for (int i = 0; i < rates.length; i++) {
                next = Math.min(next, now + left[moving.get(i)] / rates[i]);
            }
            for (int i = rates.length - 1; i >= 0; i--) {
                int flow = moving.get(i);
                left[flow] -= rates[i] * (next - now);
                if (left[flow] <= rates[i] * 1e-9) {
                    finish[flow] = next;
                    moving.remove(i);
                }
            }
            now = next;
            while (!waiting.isEmpty() && transfers.get(waiting.peek()).start() <= now) {
                moving.add(waiting.poll());
            }
        }
        return finish;
    }

    private static double[] rates(List<Transfer> flows, double[] capacities) {
        double[] rates = new double[flows.size()];
        double[] spare = capacities.clone();
        double[] weight = new double[spare.length];
        Map<Integer, List<Integer>> flowsOfLink = new TreeMap<>();
        for (int i = 0; i < rates.length; i++) {
            for (Map.Entry<Integer, Double> hop : flows.get(i).route().entrySet()) {
                weight[hop.getKey()] += hop.getValue();
                flowsOfLink
                        .computeIfAbsent(hop.getKey(), link -> new ArrayList<>())
                        .add(i);
            }
        }
        for (int link = tightest(spare, weight); link >= 0; link = tightest(spare, weight)) {
            double level = spare[link] / weight[link];
            for (int flow : flowsOfLink.get(link)) {
                if (rates[flow] == 0) {
                    rates[flow] = level;
                    flows.get(flow).route().forEach((other, onOther) -> {
                        spare[other] -= onOther * level;
                        weight[other] -= onOther;
                    });
                }
            }
        }
        return rates;
    }

    private static int tightest(double[] spare, double[] weight) {
        int tightest = -1;
        for (int link = 0; link < spare.length; link++) {
            if (weight[link] > 1e-9
                    && (tightest < 0 || spare[link] / weight[link] < spare[tightest] / weight[tightest])) {
                tightest = link;
            }
        }
        return tightest;
    }
}
