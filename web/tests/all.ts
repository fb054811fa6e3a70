import "./same_results";
import "./jobs";
