#pragma once

#include <QElapsedTimer>
#include <QTimer>

namespace sq::bench {

/// Measures the longest that the GUI thread goes without coming back to its event loop.
class StallMeter
{
public:
    StallMeter()
    {
        m_beat.callOnTimeout([this] {
            m_longest = std::max(m_longest, double(m_sinceBeat.nsecsElapsed()) / 1e6);
            m_sinceBeat.start();
        });
        m_beat.start(1);
        m_sinceBeat.start();
    }

    double longest() const { return m_longest; }

private:
    QTimer m_beat;
    QElapsedTimer m_sinceBeat;
    double m_longest = 0;
};

} // namespace sq::bench
