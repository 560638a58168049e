#pragma once

#include <QList>

#include <algorithm>
#include <optional>

namespace slurm {

template <typename T>
std::optional<T> medianOf(QList<T> values)
{
    if (values.isEmpty())
        return std::nullopt;
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace slurm
