target_sources(jobsmith_gui PRIVATE
    ClusterPage.cpp ClusterPage.h
    FlavourCard.cpp FlavourCard.h
    GpusTab.cpp GpusTab.h
    HoursChart.cpp HoursChart.h
    NodesTab.cpp NodesTab.h
    RowsModel.cpp RowsModel.h
    SummaryCard.cpp SummaryCard.h
    TimelineView.cpp TimelineView.h
    UsageTab.cpp UsageTab.h
)
