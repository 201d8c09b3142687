package io.esclusa.manifest;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A description of what should be there, or of what is. */
public final class Manifest {
    private final Map<Address, Object> things = new LinkedHashMap<>();
    private final Set<Section> listed = new HashSet<>();

    public <V> void put(Kind<V> kind, @Nullable Address owner, String name, V value) {
        things.put(new Section(kind, owner).at(name), value);
    }

    /** Says that the manifest names all that the section should have, so the rest may be pruned. */
    public void list(Section section) {
        listed.add(section);
    }

    public boolean lists(Section section) {
        return listed.contains(section);
    }

    /** In the order in which they were put. */
    public <V> Map<Address, V> all(Kind<V> kind) {
        Map<Address, V> found = new LinkedHashMap<>();
        things.forEach((address, value) -> {
            if (address.kind().equals(kind)) {
                found.put(address, kind.type().cast(value));
            }
        });
        return found;
    }

    boolean has(Address address) {
        return things.containsKey(address);
    }
}
