target_sources(jobsmith_gui PRIVATE
    Axis.cpp Axis.h
    Chart.cpp Chart.h
    ChartPainter.cpp ChartPainter.h
    ChartReadout.cpp ChartReadout.h
    CurveLegend.cpp CurveLegend.h
    CurvesPanel.cpp CurvesPanel.h
    LogPane.cpp LogPane.h
    LogSearchBar.cpp LogSearchBar.h
    LogView.cpp LogView.h
    Plot.cpp Plot.h
    PlotData.cpp PlotData.h
    PlotPanel.cpp PlotPanel.h
)
