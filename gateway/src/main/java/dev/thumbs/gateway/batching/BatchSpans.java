package dev.thumbs.gateway.batching;

import io.micrometer.observation.Observation;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.handler.TracingObservationHandler.TracingContext;
import java.util.List;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Lets a request's trace be followed to its batch: the batch gets a span, and each request's span names it. */
final class BatchSpans {

    private BatchSpans() {}

    static <T> Mono<T> around(String lane, List<ContextView> requests, Mono<T> call) {
        List<Observation> traced = requests.stream()
                .map(request -> request.getOrDefault(ObservationThreadLocalAccessor.KEY, Observation.NOOP))
                .filter(request ->
                        !request.isNoop() && Boolean.TRUE.equals(idsOf(request).sampled()))
                .toList();
        if (traced.isEmpty()) {
            return call;
        }
        // As the child of a sampled request, the batch is sampled too.
        Observation batch = Observation.createNotStarted(
                        "thumbs.gateway.batch", traced.get(0).getObservationRegistry())
                .parentObservation(traced.get(0))
                .contextualName("batch " + lane)
                .highCardinalityKeyValue("size", Integer.toString(requests.size()))
                .start();
        String ids = idsOf(batch).traceId() + "-" + idsOf(batch).spanId();
        traced.forEach(request -> request.highCardinalityKeyValue("batch." + lane, ids));
        return call.doOnError(batch::error)
                .doOnTerminate(batch::stop)
                .contextWrite(context -> context.put(ObservationThreadLocalAccessor.KEY, batch));
    }

    private static TraceContext idsOf(Observation observation) {
        TracingContext tracing = observation.getContextView().get(TracingContext.class);
        return tracing == null || tracing.getSpan() == null
                ? TraceContext.NOOP
                : tracing.getSpan().context();
    }
}
