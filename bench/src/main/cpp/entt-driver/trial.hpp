// A world that is set up for one workload, and the three forms in which its systems can iterate.
#pragma once

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>

struct Trial {
    std::function<void()> run;
    virtual std::int64_t checksum() = 0;
    virtual ~Trial() = default;
};

enum class Form {
    VIEW,  // each() on a view
    GROUP, // each() on an owning group
    RAW    // plain loops over the pages of an owning group's storages
};

template <typename Body, typename... Component> void eachInPage(Body body, std::size_t size, Component *...page) {
    for (std::size_t i = 0; i < size; i++) body(page[i]...);
}

// The entities that have all of some components, which no other table may own.
template <Form form, typename Registry, typename... Owned> class Table {
    static auto queryOf(Registry &registry) {
        if constexpr (form == Form::VIEW) return registry.template view<Owned...>();
        else return registry.template group<Owned...>();
    }

    decltype(queryOf(std::declval<Registry &>())) query;

    template <typename Component> auto &storage() const { return *query.template storage<Component>(); }

public:
    explicit Table(Registry &registry) : query(queryOf(registry)) {}

    // Runs a system over some of the components. RAW goes from the first entity to the last, and the others backwards.
    template <typename... Component, typename Body> void each(Body body) const {
        if constexpr (form == Form::RAW) {
            // A group keeps its members at the front of every owned storage, in the same order.
            constexpr std::size_t PAGE = ENTT_PACKED_PAGE;
            for (std::size_t first = 0, size = query.size(); first < size; first += PAGE) {
                eachInPage(body, std::min(PAGE, size - first), storage<Component>().raw()[first / PAGE]...);
            }
        } else if constexpr (form == Form::GROUP && sizeof...(Component) > 1) {
            query.each([&](Owned &...owned) { body(std::get<Component &>(std::tie(owned...))...); });
        } else {
            // One type alone is a packed array anyway.
            entt::basic_view{storage<Component>()...}.each(body);
        }
    }
};
