"""How a map looks: functions of plain values, which know no desk and no widget."""
